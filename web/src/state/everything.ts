// All that is kept in the browser.

import { exported } from "./exports";
import { forgetSteps, work } from "./restaurant";
import { tonight } from "./tonight";

export const ALL_SAVED = [work, exported, tonight];

export async function forgetEverything(): Promise<void> {
  forgetSteps();
  await Promise.all(ALL_SAVED.map((saved) => saved.forget()));
}
