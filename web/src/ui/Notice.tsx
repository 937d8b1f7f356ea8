// Faults, warnings and good news.

import type { ComponentChildren, VNode } from "preact";

import { NO_FILE } from "../engine/question";
import type { Diagnostic, Remedy, Setting } from "../generated/types";
import { Icon, type IconName } from "./Icon";
import { asSentence, capitalised, grouped } from "./words";

type Tone = "error" | "warning" | "good" | "info";

const ICONS: Record<Tone, IconName> = {
  error: "error",
  warning: "warning",
  good: "check",
  info: "info",
};

/** The controls that mend a fault, by their labels. A remedy with no control here is left out. */
const CONTROLS: Partial<Record<Setting, string>> = {
  shift: "Shift",
  start: "First day",
  ahead: "Days",
  stint: "Shortest stint",
  parties_each: "Most parties for a server",
  sizes: "Sizes of table to choose from",
  keep: "Tables that must stay",
  join: "Most tables pushed together",
  max_changes: "Most tables to take out",
  since: "First date",
  until: "Last date",
  change: "Date of a change",
  from: "From this time of day",
  to: "Until this time of day",
};

/** More than these would bury the screen, so the rest are folded. */
const FAULTS_ON_VIEW = 4;

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon name={ICONS[tone]} />
      <div class="stack tight">{children}</div>
    </div>
  );
}

/** A remedy's action is written to go on into a flag, as in "choose one, as --site Quay". */
export function actionOf(remedy: Remedy): string {
  return capitalised(remedy.action.replace(/, (as|for example|such as .*|this one)$/, ""));
}

export function pointToControl(remedy: Remedy): VNode | null {
  const control = CONTROLS[remedy.setting];
  return control ? <p>{`${actionOf(remedy)}, under “${control}”.`}</p> : null;
}

function placeOf({ file, sheet, line, setting }: Diagnostic): string {
  if (setting) return CONTROLS[setting] ?? "";
  if (file === NO_FILE) return "";
  const parts = [file, sheet && `sheet “${sheet}”`, line && `line ${grouped(line)}`];
  return parts.filter(Boolean).join(", ");
}

export type RemedyView = (remedy: Remedy, fault: Diagnostic) => VNode | null;

interface FaultsProps {
  faults: Diagnostic[];
  tone?: Exclude<Tone, "good">;
  remedyView?: RemedyView;
}

export function Faults({
  faults,
  tone = "error",
  remedyView = pointToControl,
}: FaultsProps): VNode | null {
  if (faults.length === 0) return null;
  const views = faults.map((fault, position) => (
    <div key={position} class="stack tight">
      <p>
        {placeOf(fault) && <b>{placeOf(fault)}: </b>}
        {asSentence(fault.message)}
      </p>
      {fault.remedies.map((remedy) => remedyView(remedy, fault))}
    </div>
  ));
  const folded = views.splice(FAULTS_ON_VIEW);
  return (
    <Notice tone={tone}>
      {views}
      {folded.length > 0 && (
        <details>
          <summary>{grouped(folded.length)} more</summary>
          <div class="stack tight">{folded}</div>
        </details>
      )}
    </Notice>
  );
}
