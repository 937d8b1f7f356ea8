// Times of day, on their way to and from a field.

import { attempt } from "../engine/faults";
import { type Hours, typedClock } from "../engine/scenarios";
import type { Diagnostic, Service } from "../generated/types";
import { type Commit, refusalOf } from "./Field";

/** The time of day so many minutes after `opens`. */
export function clock(opens: string, minutes: number): string {
  const [hour = 0, minute = 0] = opens.split(":").map(Number);
  const all = Math.floor(60 * hour + minute + minutes);
  const twoDigits = (figure: number): string => String(figure).padStart(2, "0");
  return `${twoDigits(Math.floor(all / 60) % 24)}:${twoDigits(all % 60)}`;
}

/** From the earliest opening to the latest arrival. */
export function hoursOf(services: Service[]): Hours {
  const end = ({ opens, last_arrival }: Service): string =>
    `${last_arrival < opens ? "tomorrow" : "today"} ${last_arrival}`;
  return {
    opens: services.map(({ opens }) => opens).sort()[0],
    last_arrival: services.map(end).sort().at(-1)?.split(" ")[1],
  };
}

/** Hands `commit` the clock times that the library makes of what was typed. */
export function withClocks(typed: string[], hours: Hours, commit: Commit<string[]>): Diagnostic[] {
  let times: string[] = [];
  const faults = attempt(() => (times = typed.map((text) => typedClock(text, hours))));
  return faults.length > 0 ? faults : refusalOf(commit, times);
}
