// Where a file goes when it is picked or dropped.

import { computed, signal } from "@preact/signals";

import { attempt, Failure, faultsOf, plainFault } from "../engine/faults";
import type { UserFile } from "../engine/protocol";
import { openScenario } from "../engine/scenarios";
import { Task } from "../engine/task";
import type { Question } from "../engine/question";
import type { Diagnostic } from "../generated/types";
import { addExports, beginExports, exported } from "./exports";
import { PLAIN_READING, readFile } from "./files";
import { live } from "./live";
import { newProject } from "./project";
import { asking } from "./restaurant";
import { addressOf, go, route } from "./route";
import { opened, switchTo } from "./shelf";
import { openBook, tonightWith } from "./tonight";

/** No scenario is larger, so a larger file is not tried as one. */
const LARGEST_SCENARIO_BYTES = 500_000;

/** Why the last files could not be opened. */
export const openingFaults = signal<Diagnostic[]>([]);

const address = computed(() => addressOf(route.value.screen, route.value.tab));
address.subscribe(() => (openingFaults.value = []));

/** A first look at each file, before it is let in among the others. */
export const firstLook = new Task();

function isScenario(file: UserFile): boolean {
  if (/\.toml$/i.test(file.name)) return true;
  const isSmall = file.bytes.length <= LARGEST_SCENARIO_BYTES;
  return isSmall && attempt(() => openScenario(file)).length === 0;
}

function onlyOne(files: UserFile[], kind: string): UserFile | undefined {
  if (files.length > 1) throw new Failure([plainFault(`open one ${kind} at a time`)]);
  return files[0];
}

/** Why `question` cannot be answered from the file, whatever the user were to say about it. */
async function hopelessFaults(question: Question, file: UserFile): Promise<Diagnostic[]> {
  await firstLook.run(asking(question, [file]));
  const faults = firstLook.faults.value;
  const isCancelled = firstLook.status.value === "cancelled";
  firstLook.clear();
  if (isCancelled) throw new Failure([]);
  return faults.some(({ remedies }) => remedies.length > 0) ? [] : faults;
}

async function refusalOf(file: UserFile, isForTonight: boolean): Promise<Diagnostic[]> {
  const faults = await hopelessFaults({ study: "headers", reading: PLAIN_READING }, file);
  if (faults.length === 0 || !isForTonight) return faults;
  // A plain list of requests has no headers.
  const tonight = tonightWith(PLAIN_READING);
  return hopelessFaults({ study: "book", tonight, add: [] }, file);
}

/** Gives the faults of the files that were left out. */
async function place(picked: File[]): Promise<Diagnostic[]> {
  const { screen, tab } = route.value;
  if (screen === "tonight" && live.value)
    return [plainFault("close the service before you open another file")];
  const owner = opened.value;
  const files = await Promise.all(picked.map(readFile));
  const scenario = onlyOne(files.filter(isScenario), "restaurant");
  const lists: UserFile[] = [];
  const faults = scenario ? attempt(() => openScenario(scenario)) : [];
  const project =
    scenario && faults.length === 0 ? newProject(openScenario(scenario).toml, "file") : undefined;
  for (const file of files.filter((other) => other !== scenario)) {
    const refusal = await refusalOf(file, screen === "tonight");
    if (refusal.length === 0) lists.push(file);
    faults.push(...refusal);
  }
  if (opened.value !== owner) {
    return [plainFault("another restaurant was opened meanwhile, so give the files again")];
  }
  if (project) switchTo(project);
  if (screen === "tonight") {
    const file = onlyOne(lists, "list");
    if (file) openBook(file);
  } else if (lists.length > 0) {
    const isAdding = ["import", "week"].includes(screen) && !project;
    // New exports first show what happened.
    const staysOnTab = isAdding && exported.value.files.length > 0 && !exported.value.isExample;
    if (isAdding) addExports(lists);
    else beginExports(lists);
    if (screen !== "week") go("import", staysOnTab ? tab : "");
  } else if (project) {
    go("results");
  }
  return faults;
}

let lastOpening = Promise.resolve();

/** A scenario becomes the restaurant. Other files are exports, or under Tonight its book. */
export function openFiles(picked: File[]): void {
  lastOpening = lastOpening.then(async () => {
    try {
      openingFaults.value = await place(picked);
    } catch (thrown) {
      openingFaults.value = faultsOf(thrown);
    }
  });
}
