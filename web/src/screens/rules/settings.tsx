// A field for each kind of value that a scenario has.

import type { ComponentChildren, VNode } from "preact";

import type { Diagnostic, JsonValue } from "../../generated/types";
import { clock, withClocks } from "../../ui/clock";
import { ClockField } from "../../ui/ClockField";
import { choicesOf, Field, Tick } from "../../ui/Field";
import { Menu } from "../../ui/Menu";
import { Panel } from "../../ui/Layout";
import { NumberField } from "../../ui/NumberField";
import { PERCENT } from "../../ui/numbers";
import { listOf, numberOrText, tidy } from "../../ui/words";
import { type Entries, hoursInView, isEntries, listAt, type Path, scope } from "./scope";

const VARIES = "Varies by shift";

export interface SettingProps {
  path: Path;
  label: string;
  unit?: string;
  hint?: string;
  /** What holds while the field is empty. */
  otherwise?: string;
}

export function asText(value: JsonValue | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function placeholderOf({ path, otherwise }: SettingProps): string | undefined {
  return scope.value.varies(path) ? VARIES : otherwise;
}

export function Amount(props: SettingProps): VNode {
  const { get, set } = scope.value;
  return (
    <Field
      {...props}
      isNumeric
      placeholder={placeholderOf(props)}
      value={asText(get(props.path))}
      onCommit={(typed) => set(props.path, typed === "" ? null : numberOrText(typed))}
    />
  );
}

export function Word(props: SettingProps): VNode {
  const { get, set } = scope.value;
  return (
    <Field
      {...props}
      placeholder={placeholderOf(props)}
      value={asText(get(props.path))}
      onCommit={(typed) => set(props.path, typed || null)}
    />
  );
}

export function Words(props: SettingProps): VNode {
  const { get, set } = scope.value;
  return (
    <Field
      {...props}
      placeholder={placeholderOf(props)}
      value={listAt(get(props.path)).map(asText).join(", ")}
      onCommit={(typed) => set(props.path, typed === "" ? null : listOf(typed))}
    />
  );
}

/** A scenario may give a time as minutes after opening, but a field shows it on the clock. */
export function asClock(value: JsonValue | undefined): string {
  const minutes = numberOrText(asText(value));
  if (typeof minutes !== "number") return minutes;
  const { service } = scope.value;
  return service ? clock(service.opens, minutes) : `${minutes} min after opening`;
}

export function Time(props: SettingProps): VNode {
  const { get, set } = scope.value;
  return (
    <ClockField
      {...props}
      hours={hoursInView.value}
      placeholder={placeholderOf(props)}
      value={asClock(get(props.path))}
      onCommit={(time) => set(props.path, time)}
      onEmpty={() => set(props.path, null)}
    />
  );
}

export function Times(props: SettingProps): VNode {
  const { get, set } = scope.value;
  const commit = (times: string[]): Diagnostic[] =>
    set(props.path, times.length > 0 ? times : null);
  return (
    <Field
      {...props}
      placeholder={placeholderOf(props)}
      value={listAt(get(props.path)).map(asClock).join(", ")}
      onCommit={(typed) => withClocks(listOf(typed), hoursInView.value, commit)}
    />
  );
}

/** The scenario has it as a fraction. */
export function Share(props: SettingProps): VNode {
  const { get, set } = scope.value;
  const share = get(props.path);
  return (
    <NumberField
      {...props}
      unit="%"
      placeholder={placeholderOf(props)}
      value={typeof share === "number" ? tidy(100 * share) : null}
      bounds={PERCENT}
      onCommit={(percent) => set(props.path, tidy(percent / 100))}
      onEmpty={() => set(props.path, null)}
    />
  );
}

/** The first of `titles` is the default. */
export function Pick(props: SettingProps & { titles: Record<string, string> }): VNode {
  const { get, set, varies } = scope.value;
  const choices = choicesOf(props.titles);
  if (varies(props.path)) choices.unshift({ value: "", title: VARIES });
  return (
    <Menu
      {...props}
      choices={choices}
      value={asText(get(props.path)).toLowerCase() || (choices[0]?.value ?? "")}
      onCommit={(word) => set(props.path, word)}
    />
  );
}

interface SpreadProps extends SettingProps {
  /** The distribution that a plain number gets when it is given a spread. */
  dist?: string;
}

/** Minutes that differ from party to party: their mean and their standard deviation. */
export function Spread(props: SpreadProps): VNode {
  const { get, set } = scope.value;
  const { path, dist, label } = props;
  const value = get(path);
  const parts: Partial<Entries> = isEntries(value) ? value : { mean: value, dist };
  if (isEntries(value) && value.mean === undefined) {
    return (
      <div class="field">
        <b>{label}</b>
        <p class="hint">It has a distribution of its own. Change it under “As text”.</p>
      </div>
    );
  }
  const commit = (key: "mean" | "sd", typed: string): Diagnostic[] => {
    const changed = { ...parts, [key]: typed === "" ? undefined : numberOrText(typed) };
    if (changed.mean === undefined && key === "mean") return set(path, null);
    const isPlain = !changed.sd && (key === "sd" || !isEntries(value));
    return set(path, isPlain ? (changed.mean ?? null) : (changed as JsonValue));
  };
  return (
    <div class="pair" role="group" aria-label={label}>
      <Field
        {...props}
        unit="min"
        isNumeric={!dist}
        placeholder={placeholderOf(props)}
        value={asText(parts.mean)}
        onCommit={(typed) => commit("mean", typed)}
      />
      {parts.mean !== undefined && (
        <Field
          label="Give or take"
          unit="min"
          isNumeric
          placeholder={parts.dist === "exponential" ? asText(parts.mean) : "0"}
          value={asText(parts.sd)}
          onCommit={(typed) => commit("sd", typed)}
        />
      )}
    </div>
  );
}

interface OptionalProps {
  /** Its key in the scenario. */
  name: string;
  title: string;
  about: string;
  /** What the box that turns it on says. */
  question: string;
  /** What it begins with. */
  first: JsonValue;
  children: ComponentChildren;
}

/** A part of the model that a restaurant can do without. */
export function Optional({ name, title, about, question, first, children }: OptionalProps): VNode {
  const { get, set, varies, inherits } = scope.value;
  const isOn = varies([name]) || get([name]) !== undefined;
  const tick = (
    <Tick
      label={question}
      isOn={isOn}
      loss={isOn ? "What is set here will be lost." : undefined}
      onCommit={(on) => set([name], on ? first : null)}
    />
  );
  return (
    <Panel title={title} about={about} tools={!inherits([name]) && tick}>
      {isOn && children}
    </Panel>
  );
}
