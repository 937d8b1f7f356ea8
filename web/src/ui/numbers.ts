// Checks on the numbers that never reach the library as they were typed.

import { plainFault } from "../engine/faults";
import type { Diagnostic } from "../generated/types";
import { type Commit, refusalOf } from "./Field";
import { grouped, numberOrText } from "./words";

export interface Bounds {
  least: number;
  most: number;
  isWhole?: boolean;
}

export const PERCENT: Bounds = { least: 0, most: 100 };

/** Hands what was typed to `commit` if it is a number within the bounds. */
export function withNumber(
  typed: string,
  { least, most, isWhole }: Bounds,
  commit: Commit<number>,
): Diagnostic[] {
  const figure = numberOrText(typed);
  const isInBounds = typeof figure === "number" && figure >= least && figure <= most;
  if (isInBounds && (!isWhole || Number.isInteger(figure))) return refusalOf(commit, figure);
  const kind = isWhole ? "a whole number" : "a number";
  const commas = typed.includes(",") ? ", with no commas" : "";
  return [plainFault(`give ${kind} from ${grouped(least)} to ${grouped(most)}${commas}`)];
}
