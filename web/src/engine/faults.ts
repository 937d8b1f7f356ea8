// Whatever goes wrong becomes a list of the library's faults.

import type { Fault } from "../generated/types";

export class Failure extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults.map((fault) => fault.message).join("; "));
  }
}

export function plainFault(message: string, file: string | null = null): Fault {
  return { message, file, sheet: null, line: null, key: null, setting: null, remedies: [] };
}

/** The library throws its faults as JSON. Anything else is a crash. */
export function isRefusal(thrown: unknown): thrown is string {
  return typeof thrown === "string";
}

export function faultsOf(thrown: unknown): Fault[] {
  if (thrown instanceof Failure) return thrown.faults;
  if (isRefusal(thrown)) return JSON.parse(thrown) as Fault[];
  const cause = thrown instanceof Error ? thrown.message : "no reason was given";
  return [plainFault(`maitre could not finish this, perhaps for lack of memory (${cause})`)];
}

/** Does `work`, and gives its faults: none if it went well. */
export function attempt(work: () => void): Fault[] {
  try {
    work();
    return [];
  } catch (thrown) {
    return faultsOf(thrown);
  }
}
