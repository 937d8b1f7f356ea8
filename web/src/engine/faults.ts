// Whatever goes wrong becomes a list of the library's faults.

import type { Diagnostic } from "../generated/types";

export class Failure extends Error {
  constructor(readonly faults: Diagnostic[]) {
    super(faults.map((fault) => fault.message).join("; "));
  }
}

export function plainFault(message: string, file: string | null = null): Diagnostic {
  const place = { file, sheet: null, line: null, key: null, setting: null };
  return { severity: "error", code: file ? "input" : "study", message, remedies: [], ...place };
}

/** The library throws its faults as JSON. Anything else is a crash. */
export function isRefusal(thrown: unknown): thrown is string {
  return typeof thrown === "string";
}

export function faultsOf(thrown: unknown): Diagnostic[] {
  if (thrown instanceof Failure) return thrown.faults;
  if (isRefusal(thrown)) return JSON.parse(thrown) as Diagnostic[];
  const cause = thrown instanceof Error ? thrown.message : "no reason was given";
  return [plainFault(`maitre could not finish this, perhaps for lack of memory (${cause})`)];
}

/** Does `work`, and gives its faults: none if it went well. */
export function attempt(work: () => void): Diagnostic[] {
  try {
    work();
    return [];
  } catch (thrown) {
    return faultsOf(thrown);
  }
}
