// The user's files, and what the user has said about how to read them.

import * as v from "valibot";

import { Failure, plainFault } from "../engine/faults";
import type { UserFile } from "../engine/protocol";
import type { Reading } from "../generated/types";

/** A browser's tab could not hold a larger file together with what is read from it. */
const MOST_MEGABYTES = 200;

export const FileSchema: v.GenericSchema<unknown, UserFile> = v.object({
  name: v.string(),
  bytes: v.instance(Uint8Array),
});

export const Texts = v.array(v.string());
export const NumberOrNull = v.nullable(v.number());
export const TextOrNull = v.nullable(v.string());

export const ReadingSchema: v.GenericSchema<unknown, Reading> = v.object({
  columns: Texts,
  statuses: Texts,
  filters: Texts,
  sheets: Texts,
  date_order: TextOrNull,
  site: TextOrNull,
  date: TextOrNull,
  source: TextOrNull,
  time_zone: TextOrNull,
  decimal: TextOrNull,
});

export const PLAIN_READING: Reading = {
  columns: [],
  statuses: [],
  filters: [],
  sheets: [],
  date_order: null,
  site: null,
  date: null,
  source: null,
  time_zone: null,
  decimal: null,
};

export function textFile(name: string, text: string): UserFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

export async function readFile(file: File): Promise<UserFile> {
  const refusal = (message: string): Failure => new Failure([plainFault(message, file.name)]);
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw refusal(`it is over ${MOST_MEGABYTES} MB; export a shorter period`);
  }
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw refusal("it cannot be opened; if it is a folder, give the files in it");
  }
}

export function hasSameContent(one: UserFile, other: UserFile): boolean {
  return (
    one.bytes.length === other.bytes.length &&
    one.bytes.every((byte, position) => byte === other.bytes[position])
  );
}
