// The studies of the Import screen.

import { effect, untracked } from "@preact/signals";

import { Task } from "../../engine/task";
import { exported } from "../../state/exports";
import { Reader, type Source } from "../reading/Reader";

export const reader = new Reader();
export const fit = new Task();
/** The files with no section left out, so that one that was can be picked again. */
export const unfiltered = new Task();

// What was read of files that are gone must not show as that of the next ones.
effect(() => {
  if (exported.value.files.length > 0) return;
  untracked(() => {
    for (const task of [reader.inspection, reader.headers, fit, unfiltered]) task.clear();
  });
});

export function source(): Source {
  const { files, reading } = exported.value;
  return { files, reading, onChange: (changed) => exported.update({ reading: changed }) };
}
