// All that is kept in the browser.

import { loadNewExports } from "./exports";
import { forgetSteps, settings } from "./restaurant";
import { addressOf } from "./route";
import { eraseAll, onOutsideChange, tellOtherTabs } from "./saved";
import { followOtherTab, loadShelf, opened, resume } from "./shelf";
import { openOldWork } from "./version1";

/** Stands for a key when all are erased. */
const EVERYTHING = "everything";

/** A reload also drops what the screens and the workers still hold of the user's files. */
function beginAgain(): void {
  location.hash = addressOf("start");
  location.reload();
}

export async function loadEverything(): Promise<void> {
  await Promise.all([settings.load(), loadShelf()]);
  await resume(await openOldWork());
  await loadNewExports();
  onOutsideChange((key) => {
    if (key === EVERYTHING) beginAgain();
    // Undoing would take back the other tab's edit too.
    if (key === opened.value.card.key) forgetSteps();
    if (key === settings.key) void settings.load();
    else void followOtherTab(key);
  });
}

export async function forgetEverything(): Promise<void> {
  await eraseAll();
  tellOtherTabs(EVERYTHING);
  beginAgain();
}
