import type { VNode } from "preact";

import { type Commit, Field, type FieldProps, refusalOf } from "./Field";
import { type Bounds, withNumber } from "./numbers";

interface NumberFieldProps extends Omit<FieldProps, "value" | "onCommit"> {
  value: number | null;
  bounds: Bounds;
  onCommit: Commit<number>;
  /** Without it, the field cannot be left empty. */
  onEmpty?: Commit<null>;
}

export function NumberField(props: NumberFieldProps): VNode {
  const { value, bounds, onCommit, onEmpty, ...rest } = props;
  return (
    <Field
      {...rest}
      isNumeric
      value={value?.toString() ?? ""}
      onCommit={(typed) =>
        typed === "" && onEmpty ? refusalOf(onEmpty, null) : withNumber(typed, bounds, onCommit)
      }
    />
  );
}
