// The library's quick calls, which the page makes itself so that an edit shows at once.

import init, * as engine from "../generated/engine";
import type { Change, Restaurant, Service, Starter } from "../generated/types";
import { engineModule } from "./module";
import type { UserFile } from "./protocol";

const MOST_RECENT = 8;

/** What is known of the service that a typed time is in. */
export type Hours = Partial<Pick<Service, "opens" | "last_arrival">>;

let recent: Restaurant[] = [];

export async function startEngine(): Promise<void> {
  await init({ module_or_path: await engineModule });
}

export function openScenario(file: UserFile): Restaurant {
  return JSON.parse(engine.open(file.name, file.bytes)) as Restaurant;
}

export function starterScenario(starter: Starter): Restaurant {
  return JSON.parse(engine.start(JSON.stringify(starter))) as Restaurant;
}

export function changedScenario(toml: string, changes: Change[] = []): Restaurant {
  const changed = JSON.parse(engine.change(toml, JSON.stringify(changes))) as Restaurant;
  recent = [changed, ...recent].slice(0, MOST_RECENT);
  return changed;
}

/** It throws if the scenario has faults. */
export function described(toml: string): Restaurant {
  return recent.find((known) => known.toml === toml) ?? changedScenario(toml);
}

/** The time of day that was typed, as `19:30`. See the library's `typed_clock` for the hours. */
export function typedClock(text: string, { opens, last_arrival }: Hours): string {
  return engine.typed_clock(text, opens, last_arrival);
}
