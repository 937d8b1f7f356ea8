// What tonight's service will start from: its book, its shift and the tables that are closed.

import { computed } from "@preact/signals";

import type { UserFile } from "../engine/protocol";
import { described } from "../engine/scenarios";
import type { Reading, Tonight } from "../generated/types";
import type { Evening, OpenBook } from "./belongings";
import { PLAIN_READING } from "./files";
import { project } from "./restaurant";
import { opened } from "./shelf";

const MOST_BOOKS = 10;

export const tonight = computed(() => opened.value.evening.value);

export function updateTonight(changes: Partial<Evening>): void {
  opened.value.keepCard();
  opened.value.evening.update(changes);
}

/** Guests are seated in the restaurant as it stands, whatever is being tried out. */
export const todays = computed(() => described(project.value.today));

export const book = computed(() => tonight.value.books.at(-1));

/** Only what today's restaurant has. */
export const closedTables = computed(() => {
  const ids = todays.value.plan.tables.map(({ table }) => table.id);
  return tonight.value.closed.filter((id) => ids.includes(id));
});

export const chosenService = computed(() =>
  todays.value.services.find(({ shift }) => shift?.name === tonight.value.shift),
);

export function tonightWith(reading: Reading): Tonight {
  const shift = chosenService.value?.shift?.name ?? null;
  return { toml: project.value.today, shift, closed: closedTables.value, reading };
}

export function openBook(file: UserFile, reading: Reading = PLAIN_READING): void {
  const books = [...tonight.value.books, { file, reading, added: [] }];
  updateTonight({ books: books.slice(-MOST_BOOKS) });
}

export function updateBook(changes: Partial<OpenBook>): void {
  if (!book.value) return;
  updateTonight({ books: tonight.value.books.with(-1, { ...book.value, ...changes }) });
}

/** The one that was open stays within reach. */
export function goBackTo(earlier: OpenBook): void {
  const others = tonight.value.books.filter((other) => other !== earlier);
  updateTonight({ books: [...others, earlier] });
}

export function closeBook(): void {
  updateTonight({ books: tonight.value.books.slice(0, -1) });
}

/** A table that is closed stays so under a new name. */
export function keepClosedAs(id: string, to: string): void {
  const { closed } = tonight.value;
  if (closed.includes(id)) updateTonight({ closed: [...closed, to] });
}
