// The shapes of what a restaurant has besides its scenario: its exports, and tonight's service.

import * as v from "valibot";

import { FileSchema, NumberOrNull, PLAIN_READING, ReadingSchema, TextOrNull, Texts } from "./files";

/** What the owner knows of one coming day. */
const MarkSchema = v.object({
  /** Times the usual guests. */
  guests: v.number(),
  /** The names of the side rooms that functions have, with their tables. */
  rooms: v.record(v.string(), Texts),
  /** Any others, as they were typed. */
  tables: v.string(),
});

export type Mark = v.InferOutput<typeof MarkSchema>;

const ComingSchema = v.object({
  start: TextOrNull,
  ahead: NumberOrNull,
  stint: NumberOrNull,
  parties_each: NumberOrNull,
  book: v.nullable(FileSchema),
  /** By date. */
  marks: v.record(v.string(), MarkSchema),
});

export type Coming = v.InferOutput<typeof ComingSchema>;

export const NOTHING_COMING: Coming = {
  start: null,
  ahead: null,
  stint: null,
  parties_each: null,
  book: null,
  marks: {},
};

export const ExportsSchema = v.object({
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
  /** The id of the restaurant that was open when they were brought in. */
  begunOver: v.optional(v.string()),
  coming: v.optional(ComingSchema),
});
export type Exports = v.InferOutput<typeof ExportsSchema>;

export const NO_EXPORTS: Exports = {
  files: [],
  isExample: false,
  reading: PLAIN_READING,
  services: { days: [], from: null, to: null, since: null, until: null, week: true },
  floor: null,
  coming: NOTHING_COMING,
};

const BookSchema = v.object({
  file: FileSchema,
  reading: ReadingSchema,
  /** Requests such as `19:30 6`. */
  added: Texts,
});
export type OpenBook = v.InferOutput<typeof BookSchema>;

const PresentSchema = v.object({
  status: v.picklist(["seated", "waiting", "booked"]),
  time: v.string(),
  size: v.string(),
  tables: v.string(),
});

export const EveningSchema = v.object({
  shift: TextOrNull,
  closed: Texts,
  /** The last is the open one, and the others are there to go back to. */
  books: v.array(BookSchema),
  /** These two are a room that version 1 saved. */
  room: v.array(PresentSchema),
  roomFile: v.nullable(v.object({ file: FileSchema, reading: ReadingSchema })),
  /** Of the services that were closed. */
  logs: v.optional(v.array(FileSchema)),
});
export type Evening = v.InferOutput<typeof EveningSchema>;

export const NO_EVENING: Evening = { shift: null, closed: [], books: [], room: [], roomFile: null };
