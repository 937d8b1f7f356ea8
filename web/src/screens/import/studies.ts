// The studies of the Import screen.

import { Task } from "../../engine/task";
import { exported } from "../../state/exports";
import { Reader, type Source } from "../reading/Reader";

export const reader = new Reader();
export const fit = new Task();
/** The files with no section left out, so that one that was can be picked again. */
export const unfiltered = new Task();

export function source(): Source {
  const { files, reading } = exported.value;
  return { files, reading, onChange: (changed) => exported.update({ reading: changed }) };
}
