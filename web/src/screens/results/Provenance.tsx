import type { VNode } from "preact";

import { type Project, project } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { Notice } from "../../ui/Notice";

const GUESSES: Partial<Record<Project["origin"], string>> = {
  questions:
    "This restaurant began from a few answers, so party sizes, stays, spend and patience were assumed.",
  exports:
    "This model was made from your exports. A till shows nobody who left without a table, so the parties not served, and what a change would win back, are rough. Tables, joins and patience may be guesses too.",
  adapted: "This restaurant began as an example, so the settings that you have left are invented.",
};

/** Says so wherever the figures rest on guesses, or on a model that missed its history. */
export function Provenance(): VNode | null {
  const { doubt, origin } = project.value;
  if (doubt) {
    return (
      <Notice tone="warning">
        <p>
          <b>Take these figures with care.</b> When this model was made from your exports, its test
          said: {doubt} <a href={addressOf("import")}>Go back to the import</a>
        </p>
      </Notice>
    );
  }
  const guesses = GUESSES[origin];
  if (!guesses) return null;
  return (
    <Notice tone="info">
      <p>
        {guesses} Check them under <a href={addressOf("floor")}>Floor</a> and{" "}
        <a href={addressOf("rules")}>Guests and rules</a>.
      </p>
    </Notice>
  );
}
