import type { VNode } from "preact";

import type { Hours } from "../engine/scenarios";
import { withClocks } from "./clock";
import { type Commit, Field, type FieldProps, refusalOf } from "./Field";

interface ClockFieldProps extends FieldProps {
  /** With none it is an opening time, and with `opens` alone the end of the service. */
  hours: Hours;
  /** Without it, the field cannot be left empty. */
  onEmpty?: Commit<null>;
}

/** It commits, and so comes to show, the clock time that was understood. */
export function ClockField({ hours, onCommit, onEmpty, ...rest }: ClockFieldProps): VNode {
  return (
    <Field
      {...rest}
      onCommit={(typed) =>
        typed === "" && onEmpty
          ? refusalOf(onEmpty, null)
          : withClocks([typed], hours, ([time = ""]) => refusalOf(onCommit, time))
      }
    />
  );
}
