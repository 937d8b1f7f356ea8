// The library's quick calls, which the page makes itself so that an edit shows at once.

import init, * as engine from "../generated/engine";
import type { Change, Restaurant, Starter } from "../generated/types";
import { engineModule } from "./module";
import type { UserFile } from "./protocol";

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
  return JSON.parse(engine.change(toml, JSON.stringify(changes))) as Restaurant;
}
