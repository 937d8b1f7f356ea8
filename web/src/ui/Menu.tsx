// Menus in which going through the choices by keyboard is not yet choosing.

import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";

import type { Diagnostic } from "../generated/types";
import { type Choice, type Commit, Frame, type Labelled, refusalOf } from "./Field";

interface MenuProps<T extends string> extends Labelled {
  value: T;
  choices: Choice<T>[];
  onCommit: Commit<T>;
  /** Whether leaving it drops the choice that the keys have reached. */
  needsEnter?: boolean;
}

/** As in a text field, what the keys have reached is committed on Enter or on leaving. */
export function Menu<T extends string>(props: MenuProps<T>): VNode {
  const id = useId();
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const [reached, setReached] = useState<T | null>(null);
  const isKeyAtWork = useRef(false);

  const commit = (value: T | null): void => {
    setReached(null);
    if (value !== null && value !== props.value) setFaults(refusalOf(props.onCommit, value));
  };
  // A closed menu changes its value as part of the key's own event. An open one gets no such event.
  const noteKey = (): void => {
    isKeyAtWork.current = true;
    setTimeout(() => (isKeyAtWork.current = false));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && reached !== null) {
      event.preventDefault();
      commit(reached);
    } else if (event.key === "Escape") {
      setReached(null);
    } else {
      noteKey();
    }
  };

  const hint = props.needsEnter && reached !== null ? "Press Enter to choose it." : props.hint;
  return (
    <Frame {...props} id={id} faults={faults} hint={hint}>
      <select
        id={id}
        value={reached ?? props.value}
        aria-describedby={`${id}-notes`}
        onKeyDown={onKeyDown}
        onKeyPress={noteKey}
        onChange={({ currentTarget }) =>
          (isKeyAtWork.current ? setReached : commit)(currentTarget.value as T)
        }
        onBlur={() => commit(props.needsEnter ? null : reached)}
      >
        {props.choices.map(({ value, title }) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </Frame>
  );
}

interface ActionMenuProps extends Omit<MenuProps<string>, "value"> {
  /** What it shows at rest, such as "Join with…". */
  prompt: string;
}

/** Each choice does something, and the menu then shows its prompt again. */
export function ActionMenu({ prompt, choices, ...rest }: ActionMenuProps): VNode {
  return (
    <Menu {...rest} needsEnter value="" choices={[{ value: "", title: prompt }, ...choices]} />
  );
}
