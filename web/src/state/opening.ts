// Where a file goes when it is picked or dropped.

import { signal } from "@preact/signals";

import { attempt, Failure, faultsOf, plainFault } from "../engine/faults";
import type { UserFile } from "../engine/protocol";
import { openScenario } from "../engine/scenarios";
import type { Fault } from "../generated/types";
import { addExports } from "./exports";
import { PLAIN_READING, readFile } from "./files";
import { newProject, switchTo } from "./restaurant";
import { go, route } from "./route";
import { openBook, tonight } from "./tonight";

/** No scenario is larger, so a larger file is not tried as one. */
const LARGEST_SCENARIO_BYTES = 500_000;

/** Why the last files could not be opened. */
export const openingFaults = signal<Fault[]>([]);

function isScenario(file: UserFile): boolean {
  if (/\.toml$/i.test(file.name)) return true;
  const isSmall = file.bytes.length <= LARGEST_SCENARIO_BYTES;
  return isSmall && attempt(() => openScenario(file)).length === 0;
}

function onlyOne(files: UserFile[], kind: string): UserFile | undefined {
  if (files.length > 1) throw new Failure([plainFault(`open one ${kind} at a time`)]);
  return files[0];
}

function place(files: UserFile[]): void {
  const { screen, tab } = route.value;
  const scenario = onlyOne(files.filter(isScenario), "restaurant");
  const lists = files.filter((file) => file !== scenario);
  if (scenario) switchTo(newProject(openScenario(scenario).toml, "file"));
  if (screen === "tonight") {
    const file = onlyOne(lists, "list");
    if (file && tab === "room") tonight.update({ roomFile: { file, reading: PLAIN_READING } });
    else if (file) openBook(file);
  } else if (lists.length > 0) {
    addExports(lists);
    go("import");
  } else if (scenario) {
    go("results");
  }
}

/** A scenario becomes the restaurant. Other files are exports, or under Tonight its book or room. */
export async function openFiles(picked: File[]): Promise<void> {
  try {
    place(await Promise.all(picked.map(readFile)));
    openingFaults.value = [];
  } catch (thrown) {
    openingFaults.value = faultsOf(thrown);
  }
}
