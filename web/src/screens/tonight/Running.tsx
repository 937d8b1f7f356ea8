import type { VNode } from "preact";

import type { Holding } from "../../state/holding";
import { go } from "../../state/route";
import { opened, shelf, takeFromShelf } from "../../state/shelf";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";

async function goBackTo(holding: Holding): Promise<void> {
  if (holding !== opened.value) await takeFromShelf(holding);
  go("tonight");
}

/** Leads back to each real service that is running, whatever else has been opened since. */
export function Running(): VNode {
  const running = [opened.value, ...shelf.value].filter(
    ({ hosting }) => hosting.value.live?.rehearsal === null,
  );
  return (
    <>
      {running.map((holding) => (
        <Notice key={holding.id} tone="info">
          <div class="row spread">
            <p>A service is running at {holding.card.value.name}.</p>
            <Button onClick={() => void goBackTo(holding)}>Back to the stand</Button>
          </div>
        </Notice>
      ))}
    </>
  );
}
