// The restaurant's figures, which follow every edit.

import { computed, effect, signal, untracked } from "@preact/signals";

import { sourceOf } from "../engine/question";
import { isSame } from "../engine/same";
import { type Asking, Task } from "../engine/task";
import type { KeyFigure } from "../generated/types";
import { asking, restaurant, scenario } from "./restaurant";
import { opened } from "./shelf";

/** Where all the runs take longer than this, a few of them are shown first. */
const PATIENCE_MILLIS = 400;
const FIRST_LOOK_RUNS = 100;

const wanted = computed(() => asking({ study: "simulate", scenario: sourceOf(scenario.value) }));

export const results = new Task(() => wanted.value);

/** The figures before the last edit. */
export const earlierFigures = signal<KeyFigure[]>([]);

/** Whether the figures on view are those of an earlier scenario. */
export const areResultsOutdated = computed(
  () => !isSame(results.study.value?.request.question, wanted.value.request.question),
);

let lastAsked: Asking | undefined;
let lastMillis = 0;
let lastId = "";

async function refresh(full: Asking): Promise<void> {
  const { services } = restaurant.value;
  const isAnother = opened.value.id !== lastId;
  if (isAnother) earlierFigures.value = [];
  else if (results.settled) earlierFigures.value = results.answer?.outline?.page.key_figures ?? [];
  lastId = opened.value.id;

  const isSlow = lastMillis > PATIENCE_MILLIS || (isAnother && services.length > 1);
  if (isSlow && full.request.runs > FIRST_LOOK_RUNS) {
    const look = await results.run({
      ...full,
      request: { ...full.request, runs: FIRST_LOOK_RUNS },
    });
    if (!look || full !== lastAsked) return;
  }
  const began = performance.now();
  if (await results.run(full)) lastMillis = performance.now() - began;
}

export function followEdits(): void {
  effect(() => {
    const full = wanted.value;
    if (isSame(full, lastAsked)) return;
    lastAsked = full;
    void untracked(() => refresh(full));
  });
}
