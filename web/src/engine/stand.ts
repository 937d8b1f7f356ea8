// The library's quick calls for the host's stand. Each throws if the journal has a fault.
import * as engine from "../generated/engine";
import type { Focus, Journal, View } from "../generated/types";

export function viewOf(
  journal: Journal,
  minute: number,
  focus: Focus | null = null,
  picked: string[] = [],
): View {
  return JSON.parse(
    engine.stand_view(JSON.stringify(journal), minute, JSON.stringify(focus), picked),
  ) as View;
}

export function logOf(journal: Journal, minute: number): string {
  return engine.stand_log(JSON.stringify(journal), minute);
}

export function roomOf(journal: Journal, minute: number): string {
  return engine.stand_room(JSON.stringify(journal), minute);
}
