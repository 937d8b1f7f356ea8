import type { VNode } from "preact";

import type { View } from "../../../generated/types";
import { Button } from "../../../ui/Button";
import { quoteFor, quoting, show, undo } from "./showing";

const USUAL_SIZES = [2, 4, 6];

export function inWords(quote: number | null | undefined): string {
  if (quote === undefined) return quoting.isBusy ? "…" : "no quote";
  if (quote === null) return "no promise";
  return quote === 0 ? "no wait" : `${quote} min`;
}

function Quotes(): VNode {
  if (quoting.status.value === "failed") {
    return (
      <p class="quotes" role="alert">
        No quotes: {quoting.faults.value[0]?.message}
      </p>
    );
  }
  return (
    <dl class="quotes" aria-label="Quotes" aria-busy={quoting.isBusy}>
      {USUAL_SIZES.map((size) => (
        <div key={size}>
          <dt>For {size}</dt>
          <dd>{inWords(quoteFor(size))}</dd>
        </div>
      ))}
    </dl>
  );
}

export function TopBar({ now, isRehearsal }: { now: View; isRehearsal: boolean }): VNode {
  return (
    <div class="stand-top">
      <div class="stand-clock">
        <time>{now.clock}</time>
        {isRehearsal && (
          <button type="button" class="link" onClick={() => show({ on: "more" })}>
            Set the clock
          </button>
        )}
      </div>
      {now.shut ? <p class="quotes">{now.shut}</p> : <Quotes />}
      <p class="last-tap" role="status">
        {now.last_tap}
      </p>
      <Button icon="undo" disabled={!now.last_tap} onClick={undo}>
        Undo
      </Button>
      <Button onClick={() => show({ on: "more" })}>More</Button>
    </div>
  );
}
