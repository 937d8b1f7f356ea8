// The studies of the Tonight screen.

import { type Asking, Task } from "../../engine/task";
import { asking } from "../../state/restaurant";
import { type OpenBook, tonightWith } from "../../state/tonight";

export const replay = new Task();
export const reseat = new Task();
export const quote = new Task();

export function replayOf({ file, reading, added }: OpenBook, now: string | null = null): Asking {
  return asking({ study: "replay", tonight: tonightWith(reading), add: added, now }, [file]);
}

export function reseatOf({ file, reading, added }: OpenBook, now: string | null): Asking {
  return asking({ study: "reseat", tonight: tonightWith(reading), add: added, now }, [file]);
}
