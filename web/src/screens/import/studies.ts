// The studies of the Import screen.

import { effect, signal, untracked } from "@preact/signals";

import type { UserFile } from "../../engine/protocol";
import { Task } from "../../engine/task";
import { exported, updateExports } from "../../state/exports";
import { Reader, type Source } from "../reading/Reader";

export const reader = new Reader();
export const review = new Task();
/** The date from which a change is judged. */
export const changeDate = signal<string | null>(null);
export const fit = new Task();
/** The files with no section left out, so that one that was can be picked again. */
export const unfiltered = new Task();

// What was read of files that are gone must not show as that of the next ones.
let lastFiles: UserFile[] = [];
effect(() => {
  const { files } = exported.value;
  const isAnyLeft = files.some((file) => lastFiles.includes(file));
  lastFiles = files;
  if (isAnyLeft) return;
  untracked(() => {
    for (const task of [reader.inspection, reader.headers, review, fit, unfiltered]) task.clear();
    changeDate.value = null;
  });
});

export function source(): Source {
  const { files, reading, services, floor } = exported.value;
  return {
    files,
    reading,
    floor: services.week ? null : floor,
    onChange: (changed) => updateExports({ reading: changed }),
  };
}

export function isUnreadable(): boolean {
  return ["failed", "cancelled"].includes(reader.inspection.status.value);
}
