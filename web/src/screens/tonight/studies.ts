// The studies of the Tonight screen.
import type { UserFile } from "../../engine/protocol";
import { type Asking, Task } from "../../engine/task";
import type { Journal, StandQuestion } from "../../generated/types";
import type { OpenBook } from "../../state/belongings";
import { asking } from "../../state/restaurant";
import { onSwitch } from "../../state/shelf";
import { tonightWith } from "../../state/tonight";

/** Few enough for new quotes to follow a tap at once. The seed is the command line's. */
const QUOTING = { runs: 200, seed: 1 };

export const replay = new Task();
export const opening = new Task();

onSwitch(() => {
  for (const task of [replay, opening]) task.clear();
});

export function replayOf({ file, reading, added }: OpenBook): Asking {
  return asking({ study: "book", tonight: tonightWith(reading), add: added }, [file]);
}

export function askingTheStand(
  journal: Journal,
  minute: number,
  question: StandQuestion,
  files: UserFile[] = [],
): Asking {
  return {
    request: {
      question: { study: "stand", journal: JSON.stringify(journal), minute, question },
      ...QUOTING,
    },
    files,
  };
}
