// Tonight's book, the tables that are closed, and the room as it is.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";

import type { UserFile } from "../engine/protocol";
import type { Reading, Tonight } from "../generated/types";
import { FileSchema, PLAIN_READING, ReadingSchema, TextOrNull, Texts } from "./files";
import { restaurant, scenario } from "./restaurant";
import { largePlace, Saved } from "./saved";

const MOST_BOOKS = 10;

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

const TonightSchema = v.object({
  shift: TextOrNull,
  closed: Texts,
  /** The last is the open one, and the others are there to go back to. */
  books: v.array(BookSchema),
  room: v.array(PresentSchema),
  /** It takes the place of `room`. */
  roomFile: v.nullable(v.object({ file: FileSchema, reading: ReadingSchema })),
});

export const tonight = new Saved(largePlace, "tonight", TonightSchema, {
  shift: null,
  closed: [],
  books: [],
  room: [],
  roomFile: null,
});

/** The time now, as it was typed. It is not saved, since yesterday's would mislead today. */
export const typedTime = signal<string | null>(null);

export const book = computed(() => tonight.value.books.at(-1));

/** Only what the open restaurant has. */
export const closedTables = computed(() => {
  const ids = restaurant.value.plan.tables.map(({ table }) => table.id);
  return tonight.value.closed.filter((id) => ids.includes(id));
});

export const chosenService = computed(() =>
  restaurant.value.services.find(({ shift }) => shift?.name === tonight.value.shift),
);

export function tonightWith(reading: Reading): Tonight {
  const shift = chosenService.value?.shift?.name ?? null;
  return { toml: scenario.value, shift, closed: closedTables.value, reading };
}

export function openBook(file: UserFile, reading: Reading = PLAIN_READING): void {
  const books = [...tonight.value.books, { file, reading, added: [] }];
  tonight.update({ books: books.slice(-MOST_BOOKS) });
}

export function updateBook(changes: Partial<OpenBook>): void {
  if (!book.value) return;
  tonight.update({ books: tonight.value.books.with(-1, { ...book.value, ...changes }) });
}

/** The one that was open stays within reach. */
export function goBackTo(earlier: OpenBook): void {
  const others = tonight.value.books.filter((other) => other !== earlier);
  tonight.update({ books: [...others, earlier] });
}

export function closeBook(): void {
  tonight.update({ books: tonight.value.books.slice(0, -1) });
}

/** A table that is closed stays so under a new name. */
export function keepClosedAs(id: string, to: string): void {
  const { closed } = tonight.value;
  if (closed.includes(id)) tonight.update({ closed: [...closed, to] });
}
