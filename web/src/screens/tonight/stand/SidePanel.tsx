// The parts that the panels at the stand's side are made of.
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Choice, Guest } from "../../../generated/types";
import { Button } from "../../../ui/Button";
import { show, take } from "./showing";

export function SidePanel({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="side-panel stack tight" aria-label={title}>
      <div class="side-head">
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        <Button icon="close" label="Back to the lists" onClick={() => show(null)} />
      </div>
      {children}
    </section>
  );
}

interface ChoiceProps {
  choice: Choice;
  isFirst?: boolean;
  party?: number | null;
}

export function ChoiceButton({ choice, isFirst, party }: ChoiceProps): VNode {
  return (
    <div class="choice">
      <Button look={isFirst ? "primary" : "plain"} onClick={() => take(choice, party)}>
        {choice.title}
      </Button>
      {choice.details.map((detail) => (
        <p key={detail}>{detail}</p>
      ))}
    </div>
  );
}

const LABELS = { name: "Name", note: "Note" };

/** Each key counts at once, so that a tap on a button never loses what was typed. */
export function GuestFields({
  guest,
  onChange,
}: {
  guest: Guest;
  onChange: (guest: Guest) => void;
}): VNode {
  return (
    <>
      {(["name", "note"] as const).map((key) => (
        <label key={key} class="field inline">
          {LABELS[key]}
          <input
            type="text"
            autoComplete="off"
            maxLength={200}
            value={guest[key]}
            onInput={(event) => onChange({ ...guest, [key]: event.currentTarget.value })}
          />
        </label>
      ))}
    </>
  );
}
