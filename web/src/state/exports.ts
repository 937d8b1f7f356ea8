// The exports that were brought in, and how a model is to be made from them.

import * as v from "valibot";

import type { UserFile } from "../engine/protocol";
import { exampleExports } from "./examples";
import {
  FileSchema,
  hasSameContent,
  PLAIN_READING,
  ReadingSchema,
  TextOrNull,
  Texts,
} from "./files";
import { largePlace, Saved } from "./saved";

const ExportsSchema = v.object({
  files: v.array(FileSchema),
  isExample: v.boolean(),
  reading: ReadingSchema,
  services: v.object({
    days: Texts,
    from: TextOrNull,
    to: TextOrNull,
    since: TextOrNull,
    until: TextOrNull,
    week: v.boolean(),
  }),
  /** The scenario whose tables and rules the model keeps. Null takes the tables from the files. */
  floor: TextOrNull,
});

const NONE: v.InferOutput<typeof ExportsSchema> = {
  files: [],
  isExample: false,
  reading: PLAIN_READING,
  services: { days: [], from: null, to: null, since: null, until: null, week: true },
  floor: null,
};

export const exported = new Saved(largePlace, "exports", ExportsSchema, NONE);

/** Two months' exports often have one name, and a fault must say which it is in. */
function withOwnName(file: UserFile, others: UserFile[]): UserFile {
  let name = file.name;
  for (let copy = 2; others.some((other) => other.name === name); copy++) {
    name = file.name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  }
  return { ...file, name };
}

export function addExports(added: UserFile[]): void {
  const kept = exported.value.isExample ? NONE : exported.value;
  const files = [...kept.files];
  for (const file of added) {
    if (!files.some((other) => hasSameContent(file, other))) files.push(withOwnName(file, files));
  }
  exported.update({ ...kept, files });
}

export function removeExport(gone: UserFile): void {
  const files = exported.value.files.filter((file) => file !== gone);
  exported.update(files.length > 0 ? { files } : NONE);
}

export function clearExports(): void {
  exported.update(NONE);
}

export function tryExampleExports(): void {
  exported.update({ ...NONE, files: exampleExports(), isExample: true });
}
