// What is asked of the library.

import type { Commission, Source } from "../generated/types";

/** What faults call a scenario that is no file of the user's. */
export const NO_FILE = "My restaurant";

/** The library has a default for each option that is left out. */
type WithDefaults<Each> = Each extends { study: infer Name }
  ? { study: Name } & Partial<Each>
  : never;

export type Question = WithDefaults<Commission["question"]>;
export type Request = Omit<Commission, "question"> & { question: Question };

export function sourceOf(toml: string): Source {
  return { toml: { name: NO_FILE, text: toml } };
}

/** The scenario that a search starts from. */
export function subjectOf(question: Question): Source | null | undefined {
  if (question.study === "advise") return question.exports?.[0];
  return "scenario" in question ? question.scenario : undefined;
}

/** The options of a study that reads `files`, beside a `floor` if there is one. */
export function ofExports(
  files: unknown[],
  floor: string | null,
): { exports: Source[]; scenario: Source | null } {
  const exports = files.map((_, position) => ({ attached: position }));
  return { exports, scenario: floor === null ? null : sourceOf(floor) };
}
