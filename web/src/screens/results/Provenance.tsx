import type { VNode } from "preact";

import { project } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { Notice } from "../../ui/Notice";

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
  if (origin !== "questions") return null;
  return (
    <Notice tone="info">
      <p>
        This restaurant began from a few answers, so party sizes, stays, spend and patience were
        assumed. Correct them under <a href={addressOf("rules")}>Guests and rules</a>, and draw your
        room under <a href={addressOf("floor")}>Floor</a>.
      </p>
    </Notice>
  );
}
