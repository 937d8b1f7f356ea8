// The shapes of what a restaurant has besides its scenario: its exports, and tonight's service.

import * as v from "valibot";

import { FileSchema, PLAIN_READING, ReadingSchema, TextOrNull, Texts } from "./files";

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
});
export type Exports = v.InferOutput<typeof ExportsSchema>;

export const NO_EXPORTS: Exports = {
  files: [],
  isExample: false,
  reading: PLAIN_READING,
  services: { days: [], from: null, to: null, since: null, until: null, week: true },
  floor: null,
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
/** A party in the room or still to come, as it was typed. */
export type Present = v.InferOutput<typeof PresentSchema>;

export const EveningSchema = v.object({
  shift: TextOrNull,
  closed: Texts,
  /** The last is the open one, and the others are there to go back to. */
  books: v.array(BookSchema),
  room: v.array(PresentSchema),
  /** It takes the place of `room`. */
  roomFile: v.nullable(v.object({ file: FileSchema, reading: ReadingSchema })),
});
export type Evening = v.InferOutput<typeof EveningSchema>;

export const NO_EVENING: Evening = { shift: null, closed: [], books: [], room: [], roomFile: null };
