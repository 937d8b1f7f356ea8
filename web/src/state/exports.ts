// The exports that were brought in, and how a model is to be made from them.

import { computed, signal } from "@preact/signals";

import type { UserFile } from "../engine/protocol";
import { type Exports, ExportsSchema, NO_EXPORTS } from "./belongings";
import { exampleExports } from "./examples";
import { hasSameContent } from "./files";
import type { Project } from "./project";
import { largePlace, Saved } from "./saved";
import { onSwitch, opened, switchTo } from "./shelf";

/** Those that no restaurant has been made from yet. Each tab has its own, and the last is stored. */
const newExports = new Saved({
  place: largePlace,
  key: "new-exports",
  schema: ExportsSchema,
  fresh: NO_EXPORTS,
});

const isBegunAnew = signal(false);
onSwitch(() => (isBegunAnew.value = false));

const onView = computed(() => {
  const own = opened.value.exports;
  return isBegunAnew.value || own.value.files.length === 0 ? newExports : own;
});

/** The open restaurant's own, unless it has none or others have been brought in since. */
export const exported = computed(() => onView.value.value);

export function updateExports(changes: Partial<Exports>): void {
  onView.value.update(changes);
}

export async function loadNewExports(): Promise<void> {
  await newExports.load();
  const { files, begunOver } = newExports.value;
  isBegunAnew.value = files.length > 0 && begunOver === opened.value.id;
}

/** Two months' exports often have one name, and a fault must say which it is in. */
function withOwnName(file: UserFile, others: UserFile[]): UserFile {
  let name = file.name;
  for (let copy = 2; others.some((other) => other.name === name); copy++) {
    name = file.name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  }
  return { ...file, name };
}

function joined(kept: Exports, added: UserFile[]): Exports {
  const files = [...kept.files];
  for (const file of added) {
    if (!files.some((other) => hasSameContent(file, other))) files.push(withOwnName(file, files));
  }
  return { ...kept, files };
}

export function beginExports(files: UserFile[]): void {
  newExports.update({ ...joined(NO_EXPORTS, files), begunOver: opened.value.id });
  isBegunAnew.value = true;
}

export function addExports(added: UserFile[]): void {
  if (exported.value.isExample) beginExports(added);
  else updateExports(joined(exported.value, added));
}

export function removeExport(gone: UserFile): void {
  const files = exported.value.files.filter((file) => file !== gone);
  updateExports(files.length > 0 ? { files } : NO_EXPORTS);
}

export function clearExports(): void {
  updateExports(NO_EXPORTS);
}

export function tryExampleExports(): void {
  updateExports({ ...NO_EXPORTS, files: exampleExports(), isExample: true });
}

/** The model becomes the open restaurant, and the exports become its own. */
export function openModel(model: Project): void {
  const source = onView.value;
  switchTo(model);
  const own = opened.value.exports;
  own.hold(source.value);
  isBegunAnew.value = false;
  void own.save().then(() => (source === newExports && own.isSound ? source.forget() : undefined));
}
