// Controls that show their own faults.

import type { ComponentChildren, VNode } from "preact";
import { useId, useState } from "preact/hooks";

import type { Diagnostic } from "../generated/types";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { asSentence } from "./words";

/** It takes a value, and if it can refuse one, gives the reasons. */
export type Commit<T> = ((value: T) => Diagnostic[]) | ((value: T) => void);

export function refusalOf<T>(commit: Commit<T>, value: T): Diagnostic[] {
  const outcome: unknown = commit(value);
  return Array.isArray(outcome) ? (outcome as Diagnostic[]) : [];
}

export interface Labelled {
  label: string;
  /** For a control whose place already says what it is. Screen readers still get the label. */
  isLabelHidden?: boolean;
  hint?: string;
}

interface FrameProps extends Labelled {
  id: string;
  faults: Diagnostic[];
  children: ComponentChildren;
}

export function Frame({ id, label, isLabelHidden, hint, faults, children }: FrameProps): VNode {
  return (
    <div class="field">
      <label for={id} class={isLabelHidden ? "unseen" : undefined}>
        {label}
      </label>
      {children}
      <div id={`${id}-notes`}>
        <FieldFault faults={faults} />
        {hint && <p class="hint">{hint}</p>}
      </div>
    </div>
  );
}

/** What the forms call the scenario's keys that messages name. */
const KEYS: Record<string, string> = {
  min_party: "the smallest party",
  max_party: "the largest party",
  per_hour: "the number of parties an hour",
  sd: "give or take",
};

/** The field's label stands in for its own key. */
function withoutKeys({ key, message }: Diagnostic): string {
  const own = ` for ${key?.split(".").at(-1) ?? ""},`;
  const words = message.replace(`,${own}`, ",").replace(own, ",");
  return words.replace(
    /"?\b(min_party|max_party|per_hour|sd)\b"?/g,
    (_, name: string) => KEYS[name] ?? name,
  );
}

export function FieldFault({ faults }: { faults: Diagnostic[] }): VNode | null {
  const [first] = faults;
  if (!first) return null;
  return (
    <p class="fault" role="alert">
      <Icon name="error" />
      {asSentence(withoutKeys(first))}
    </p>
  );
}

export interface FieldProps extends Labelled {
  value: string;
  onCommit: Commit<string>;
  unit?: string;
  placeholder?: string;
  isNumeric?: boolean;
  type?: "text" | "date";
  suggestions?: string[];
}

interface Draft {
  text: string;
  /** The value that it was typed over. When that changes, as by undo, the draft is void. */
  over: string;
  faults: Diagnostic[];
}

/** What is typed is committed on Enter or on leaving. If it is refused, it stays to be mended. */
export function Field(props: FieldProps): VNode {
  const { value, onCommit, unit, suggestions } = props;
  const id = useId();
  const [typed, setTyped] = useState<Draft | null>(null);
  const draft = typed?.over === value ? typed : null;
  const faults = draft?.faults ?? [];

  const commit = (text: string): void => {
    const refusal = text.trim() === value ? [] : refusalOf(onCommit, text.trim());
    setTyped(refusal.length > 0 ? { text, over: value, faults: refusal } : null);
  };

  return (
    <Frame {...props} id={id} faults={faults}>
      <div class={`control ${faults.length > 0 ? "invalid" : ""}`}>
        <input
          id={id}
          type={props.type ?? "text"}
          inputMode={props.isNumeric ? "decimal" : undefined}
          autoComplete="off"
          list={suggestions && `${id}-list`}
          placeholder={props.placeholder}
          value={draft?.text ?? value}
          aria-invalid={faults.length > 0}
          aria-describedby={`${id}-notes`}
          onInput={(event) => setTyped({ text: event.currentTarget.value, over: value, faults })}
          onChange={(event) => commit(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter") commit(event.currentTarget.value);
            if (event.key === "Escape") setTyped(null);
          }}
        />
        {unit && <span class="unit">{unit}</span>}
      </div>
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </Frame>
  );
}

export interface Choice<T extends string = string> {
  value: T;
  title: string;
  /** Small words under it, where there is room. */
  aside?: string;
}

export function choicesOf<T extends string>(titles: Record<T, string>): Choice<T>[] {
  return (Object.keys(titles) as T[]).map((value) => ({ value, title: titles[value] }));
}

interface TickProps {
  label: string;
  isOn: boolean;
  onCommit: Commit<boolean>;
  /** What would be lost by changing it. The user is then asked first. */
  loss?: string;
}

export function Tick({ label, isOn, onCommit, loss }: TickProps): VNode {
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const [asked, setAsked] = useState<{ isOn: boolean } | null>(null);
  const commit = (isWanted: boolean): void => {
    setAsked(null);
    setFaults(refusalOf(onCommit, isWanted));
  };
  return (
    <div>
      <label class="tick">
        <input
          type="checkbox"
          checked={isOn}
          onChange={({ currentTarget: { checked } }) =>
            loss ? setAsked({ isOn: checked }) : commit(checked)
          }
        />
        {label}
      </label>
      {loss && asked?.isOn === !isOn && (
        <div class="row">
          <b role="alert">{loss}</b>
          <Button look="danger" onClick={() => commit(asked.isOn)}>
            Yes, turn it {asked.isOn ? "on" : "off"}
          </Button>
          <Button onClick={() => setAsked(null)}>No, leave it</Button>
        </div>
      )}
      <FieldFault faults={faults} />
    </div>
  );
}

interface SegmentsProps<T extends string> {
  label: string;
  value: T;
  choices: Choice<T>[];
  onPick: (value: T) => void;
}

/** A few choices, all on view. */
export function Segments<T extends string>(props: SegmentsProps<T>): VNode {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.choices.map(({ value, title, aside }) => (
        <button
          aria-label={aside ? title : undefined}
          aria-description={aside}
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onPick(value)}
        >
          {title}
          {aside && <small>{aside}</small>}
        </button>
      ))}
    </div>
  );
}

export function Group({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {children}
    </fieldset>
  );
}
