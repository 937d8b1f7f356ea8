// The studies of the Tonight screen.

import { type Asking, Task } from "../../engine/task";
import type { OpenBook } from "../../state/belongings";
import { asking } from "../../state/restaurant";
import { onSwitch } from "../../state/shelf";
import { tonightWith } from "../../state/tonight";

export const replay = new Task();
export const reseat = new Task();
export const quote = new Task();

onSwitch(() => {
  for (const task of [replay, reseat, quote]) task.clear();
});

export function replayOf({ file, reading, added }: OpenBook, now: string | null = null): Asking {
  return asking({ study: "replay", tonight: tonightWith(reading), add: added, now }, [file]);
}

export function reseatOf({ file, reading, added }: OpenBook, now: string | null): Asking {
  return asking({ study: "reseat", tonight: tonightWith(reading), add: added, now }, [file]);
}
