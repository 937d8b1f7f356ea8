// The restaurant that is being worked on, and undo.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";

import { attempt } from "../engine/faults";
import type { UserFile } from "../engine/protocol";
import { changedScenario, described } from "../engine/scenarios";
import type { Asking } from "../engine/task";
import type { Question } from "../engine/question";
import type { Change, Diagnostic } from "../generated/types";
import { standInsFor } from "./impersonal";
import type { Project } from "./project";
import type { Questions } from "./questions";
import { Saved, smallPlace } from "./saved";
import { onSwitch, opened } from "./shelf";

const MOST_UNDO_STEPS = 200;

export const SettingsSchema = v.object({
  runs: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  seed: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
});

export const settings = new Saved({
  place: smallPlace,
  key: "settings",
  schema: SettingsSchema,
  fresh: { runs: 1000, seed: 1 },
  impersonal: (numbers) => numbers,
});

export const project = computed(() => opened.value.card.value.project);
export const scenario = computed(() => project.value.scenario);
export const restaurant = computed(() => described(scenario.value));

function change(changes: Partial<Project>): void {
  const earlier = project.value;
  const changed = { ...earlier, ...changes };
  const standIns = standInsFor([changed.scenario, changed.today], earlier.standIns, [
    earlier.scenario,
    earlier.today,
  ]);
  opened.value.changeProject({ ...changed, standIns });
}

export function asking(question: Question, files: UserFile[] = []): Asking {
  return { request: { question, ...settings.value }, files };
}

const past = signal<Project[]>([]);
const future = signal<Project[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** One step that can be undone. */
export function revise(changes: Partial<Project>): void {
  past.value = [...past.value, project.value].slice(-MOST_UNDO_STEPS);
  future.value = [];
  change(changes);
}

const lastEdit = signal({ scenario: "", warnings: [] as string[] });

/** What the last edit brought with it, for as long as that edit stands. */
export const editWarnings = computed(() =>
  lastEdit.value.scenario === scenario.value ? lastEdit.value.warnings : [],
);

/** All of the changes are made, or none is and the faults say why. */
export function edit(changes: Change[]): Diagnostic[] {
  return attempt(() => {
    const known = restaurant.value.warnings;
    const changed = changedScenario(scenario.value, changes);
    if (changed.toml === scenario.value) return;
    revise({ scenario: changed.toml });
    const warnings = changed.warnings.filter((warning) => !known.includes(warning));
    lastEdit.value = { scenario: changed.toml, warnings };
  });
}

/** An example that is given another name has become somebody's own. */
export function renameRestaurant(name: string): Diagnostic[] {
  const faults = edit([{ kind: "value", path: ["name"], value: name || null }]);
  if (faults.length === 0 && project.value.origin === "example") {
    change({ origin: "adapted" });
  }
  return faults;
}

export function setDraft(draft: string | null): void {
  change({ draft });
}

function step(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (!next) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, project.value];
  // Text that is being typed is no step, and so outlives them.
  change({ ...next, draft: project.value.draft });
}

export const undo = (): void => step(past, future);
export const redo = (): void => step(future, past);

export function forgetSteps(): void {
  past.value = [];
  future.value = [];
}

onSwitch(forgetSteps);

export const questions = computed(() => opened.value.questions.value);

export function remember(changes: Partial<Questions>): void {
  opened.value.keepCard();
  opened.value.questions.update(changes);
}
