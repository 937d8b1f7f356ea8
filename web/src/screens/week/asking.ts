// The forecast that is wanted, from the exports and what the owner has marked.

import { effect, untracked } from "@preact/signals";

import { ofExports } from "../../engine/question";
import { type Asking, Task } from "../../engine/task";
import { type Coming, type Mark, NOTHING_COMING } from "../../state/belongings";
import { exported, updateExports } from "../../state/exports";
import { asking } from "../../state/restaurant";

export const NO_MARK: Mark = { guests: 1, rooms: {}, tables: "" };

export function coming(): Coming {
  return exported.value.coming ?? NOTHING_COMING;
}

export function updateComing(changes: Partial<Coming>): void {
  updateExports({ coming: { ...coming(), ...changes } });
}

export function wanted(): Asking {
  const { files, reading, services, floor } = exported.value;
  const { marks, book, ...numbers } = coming();
  const [event, close]: [string[], string[]] = [[], []];
  for (const [date, { guests, rooms, tables }] of Object.entries(marks)) {
    const taken = [...Object.values(rooms).flat(), tables].filter(Boolean);
    if (guests !== 1) event.push(`${date}=${guests}`);
    if (taken.length > 0) close.push(`${date}=${taken.join(",")}`);
  }
  const told = { ...numbers, event, close, skips_other_dates: true };
  const options = { ...ofExports(files, floor), ...reading, ...services, ...told };
  return asking(
    { study: "forecast", ...options, book: book && { attached: files.length } },
    book ? [...files, book] : files,
  );
}

export const forecast = new Task(wanted);

// The forecast of other files must not show as that of these.
let lastFiles = exported.peek().files;
effect(() => {
  const { files } = exported.value;
  if (files !== lastFiles) untracked(() => forecast.clear());
  lastFiles = files;
});
