import type { VNode } from "preact";

import { restaurant } from "../../state/restaurant";
import { Notice } from "../../ui/Notice";
import { Points } from "../../ui/Report";

/** For a screen that shows figures without the library's page, which has the doubts itself. */
export function Doubts(): VNode | null {
  const { doubts } = restaurant.value;
  if (doubts.length === 0) return null;
  return (
    <Notice tone="warning">
      <b>Take these figures with care.</b>
      <Points points={doubts} />
    </Notice>
  );
}
