// The restaurant that is being worked on, the others that were put by, and undo.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";

import { attempt } from "../engine/faults";
import type { UserFile } from "../engine/protocol";
import { isSame } from "../engine/same";
import { changedScenario } from "../engine/scenarios";
import type { Asking } from "../engine/task";
import type { Change, Fault, Question, Restaurant } from "../generated/types";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples";
import { TextOrNull } from "./files";
import { Saved, smallPlace } from "./saved";

const MOST_UNDO_STEPS = 200;

const ProjectSchema = v.object({
  /** The last good scenario, as TOML. */
  scenario: v.string(),
  /** The scenario that changes are compared with. */
  today: v.string(),
  /** Text that is being typed, and may not be a scenario yet. */
  draft: TextOrNull,
  origin: v.picklist(["example", "adapted", "questions", "exports", "file"]),
  /** The verdict of a fit that did not agree with its history. */
  doubt: TextOrNull,
});
export type Project = v.InferOutput<typeof ProjectSchema>;

const ShelvedSchema = v.object({ name: v.string(), project: ProjectSchema, at: v.number() });
export type Shelved = v.InferOutput<typeof ShelvedSchema>;

const WorkSchema = v.object({
  project: v.pipe(
    ProjectSchema,
    v.check(({ scenario }) => attempt(() => described(scenario)).length === 0),
  ),
  shelf: v.array(ShelvedSchema),
  runs: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
  seed: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
});

export function newProject(scenario: string, origin: Project["origin"]): Project {
  return { scenario, today: scenario, draft: null, origin, doubt: null };
}

export const work = new Saved(smallPlace, "restaurant", WorkSchema, {
  project: newProject(FIRST_EXAMPLE, "example"),
  shelf: [],
  runs: 1000,
  seed: 1,
});

let lastDescribed: Restaurant | undefined;

function described(toml: string): Restaurant {
  if (lastDescribed?.toml !== toml) lastDescribed = changedScenario(toml);
  return lastDescribed;
}

export const project = computed(() => work.value.project);
export const scenario = computed(() => project.value.scenario);
export const restaurant = computed(() => described(scenario.value));

/** Whether its tables are not those of today's restaurant. */
export const hasTrialFloor = computed(() => {
  const { today } = project.value;
  const tablesOf = ({ plan }: Restaurant): string[] =>
    plan.tables.map(({ table }) => `${table.id} ${table.seats}`).sort();
  return !isSame(tablesOf(restaurant.value), tablesOf(changedScenario(today)));
});

export function asking(question: Question, files: UserFile[] = []): Asking {
  return { request: { question, runs: work.value.runs, seed: work.value.seed }, files };
}

const past = signal<Project[]>([]);
const future = signal<Project[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** One step that can be undone. */
export function revise(changes: Partial<Project>): void {
  past.value = [...past.value, project.value].slice(-MOST_UNDO_STEPS);
  future.value = [];
  work.update({ project: { ...project.value, ...changes } });
}

const lastEdit = signal({ scenario: "", warnings: [] as string[] });

/** What the last edit brought with it, for as long as that edit stands. */
export const editWarnings = computed(() =>
  lastEdit.value.scenario === scenario.value ? lastEdit.value.warnings : [],
);

/** All of the changes are made, or none is and the faults say why. */
export function edit(changes: Change[]): Fault[] {
  return attempt(() => {
    const known = restaurant.value.warnings;
    const changed = changedScenario(scenario.value, changes);
    if (changed.toml === scenario.value) return;
    lastDescribed = changed;
    revise({ scenario: changed.toml });
    const warnings = changed.warnings.filter((warning) => !known.includes(warning));
    lastEdit.value = { scenario: changed.toml, warnings };
  });
}

/** An example that is given another name has become somebody's own. */
export function renameRestaurant(name: string): Fault[] {
  const faults = edit([{ kind: "value", path: ["name"], value: name || null }]);
  if (faults.length === 0 && project.value.origin === "example") {
    work.update({ project: { ...project.value, origin: "adapted" } });
  }
  return faults;
}

export function setDraft(draft: string | null): void {
  work.update({ project: { ...project.value, draft } });
}

function step(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (!next) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, project.value];
  // Text that is being typed is no step, and so outlives them.
  work.update({ project: { ...next, draft: project.value.draft } });
}

export const undo = (): void => step(past, future);
export const redo = (): void => step(future, past);

export function forgetSteps(): void {
  past.value = [];
  future.value = [];
}

// The steps may be those of a restaurant that the other tab has put by.
work.onOutsideChange = forgetSteps;

export function isUntouchedExample({ scenario, today, draft }: Project): boolean {
  return draft === null && today === scenario && EXAMPLES.some(({ toml }) => toml === scenario);
}

/** The restaurant that was open goes on the shelf. It throws if the new one has faults. */
export function switchTo(next: Project): void {
  const leaving = { name: restaurant.value.name, project: project.value, at: Date.now() };
  described(next.scenario);
  const shelf = work.value.shelf.filter((shelved) => shelved.project !== next);
  const isNoLoss = isUntouchedExample(leaving.project) || isSame(leaving.project, next);
  forgetSteps();
  work.update({ project: next, shelf: isNoLoss ? shelf : [leaving, ...shelf] });
}

export function removeFromShelf(gone: Shelved): void {
  work.update({ shelf: work.value.shelf.filter((shelved) => shelved !== gone) });
}
