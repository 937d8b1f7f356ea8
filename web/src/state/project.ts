// A restaurant's scenario, with the one that it is compared with and where it came from.

import * as v from "valibot";

import { attempt } from "../engine/faults";
import { described } from "../engine/scenarios";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples";
import { TextOrNull } from "./files";
import { NO_STAND_INS, standInsFor, StandInsSchema } from "./impersonal";

export const SoundScenario = v.pipe(
  v.string(),
  v.check((toml) => attempt(() => described(toml)).length === 0),
);

export const ProjectSchema = v.object({
  /** The last good scenario, as TOML. */
  scenario: SoundScenario,
  /** The scenario that changes are compared with, and that Tonight answers by. */
  today: SoundScenario,
  /** Text that is being typed, and may not be a scenario yet. */
  draft: TextOrNull,
  origin: v.picklist(["example", "adapted", "questions", "exports", "file"]),
  standIns: StandInsSchema,
});
export type Project = v.InferOutput<typeof ProjectSchema>;

/** What a first visit shows. It is needed before the engine has started. */
export const FIRST_PROJECT: Project = {
  scenario: FIRST_EXAMPLE,
  today: FIRST_EXAMPLE,
  draft: null,
  origin: "example",
  standIns: NO_STAND_INS,
};

/** It throws if the scenario has faults. */
export function newProject(scenario: string, origin: Project["origin"]): Project {
  return { scenario, today: scenario, draft: null, origin, standIns: standInsFor([scenario]) };
}

export function isUntouchedExample({ scenario, today, draft }: Project): boolean {
  return draft === null && today === scenario && EXAMPLES.some(({ toml }) => toml === scenario);
}
