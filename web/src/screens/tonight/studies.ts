// The studies of the Tonight screen.

import type { UserFile } from "../../engine/protocol";
import { sourceOf } from "../../engine/question";
import { type Asking, Task } from "../../engine/task";
import type { QuoteRequest, Reading, ReseatRequest } from "../../generated/types";
import type { OpenBook } from "../../state/belongings";
import { asking } from "../../state/restaurant";
import { onSwitch } from "../../state/shelf";
import { tonightWith } from "../../state/tonight";

const THE_FILE = { attached: 0 };

export const replay = new Task();
export const reseat = new Task();
export const quote = new Task();

onSwitch(() => {
  for (const task of [replay, reseat, quote]) task.clear();
});

export function replayOf({ file, reading, added }: OpenBook, now: string | null = null): Asking {
  return asking({ study: "book", tonight: tonightWith(reading), add: added, now }, [file]);
}

export function reseatOf({ file, reading, added }: OpenBook, now: string | null): Asking {
  return asking({ study: "reseat", ...optionsFor(reading), book: THE_FILE, add: added, now }, [
    file,
  ]);
}

export function quoteOf(files: UserFile[], reading: Reading, now: string): Asking {
  return asking({ study: "quote", ...optionsFor(reading), room: THE_FILE, now }, files);
}

function optionsFor(reading: Reading): Partial<ReseatRequest & QuoteRequest> {
  const { toml, shift, closed } = tonightWith(reading);
  return { scenario: sourceOf(toml), shift, close: closed, ...reading };
}
