// The host's rules, the kitchen, the servers and the money.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Diagnostic } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { Schedule } from "./Schedule";
import { listAt, type Path, scope } from "./scope";
import { Amount, asText, Optional, Pick, Share, Time, Word, Words } from "./settings";

const KEEP = ["seating", "keep"];

function KeepRule({ path, onRemove }: { path: Path; onRemove: () => void }): VNode {
  return (
    <li class="row top">
      <div class="fields small grow">
        <Amount path={[...path, "last"]} label="Keep the last" unit="free" />
        <Amount path={[...path, "seats"]} label="Of the tables for" />
        <Amount path={[...path, "for"]} label="For at least" unit="guests" />
        <Time path={[...path, "until"]} label="Until" otherwise="The end" />
        <Amount
          path={[...path, "unless_waited"]}
          label="Or after a wait of"
          unit="min"
          otherwise="Never"
        />
      </div>
      <Button look="quiet" icon="close" label="Remove this rule" onClick={onRemove} />
    </li>
  );
}

function KeepRules(): VNode {
  const { get, set, varies } = scope.value;
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  if (varies(KEEP)) return <p class="muted">The tables kept for large parties differ by shift.</p>;
  const rules = listAt(get(KEEP));
  const tables = restaurant.value.plan.tables.filter(({ table }) => !table.shared);
  const seats = Math.max(2, ...tables.map(({ table }) => table.seats));
  const first = { seats, last: 1, for: Math.floor(seats / 2) + 1 };
  return (
    <>
      {rules.length > 0 && (
        <ul class="lines">
          {rules.map((_, position) => (
            <KeepRule
              key={position}
              path={[...KEEP, String(position)]}
              onRemove={() => setFaults(set(KEEP, rules.toSpliced(position, 1)))}
            />
          ))}
        </ul>
      )}
      <Faults faults={faults} />
      <div class="row">
        <Button icon="plus" onClick={() => setFaults(set(KEEP, [...rules, first]))}>
          Keep tables for large parties
        </Button>
      </div>
    </>
  );
}

export function HouseRules(): VNode {
  const isBlended = asText(scope.value.get(["seating", "queue"])).toLowerCase() === "blended";
  return (
    <Panel title="House rules" about="How the host chooses. Booked parties always go first.">
      <div class="fields wide">
        <Pick
          path={["seating", "queue"]}
          label="Who sits next"
          titles={{
            "first-fit": "The first in line who fits",
            "first-come": "Strictly the first in line",
            "largest-first": "The largest party that fits",
            blended: "The largest, but long waits first",
          }}
        />
        {isBlended && (
          <Amount
            path={["seating", "blend_after"]}
            label="A long wait is"
            unit="min"
            otherwise="15"
          />
        )}
        <Pick
          path={["seating", "choice"]}
          label="At which table"
          titles={{ "best-fit": "The smallest that fits", "lowest-number": "The lowest number" }}
        />
        <Amount
          path={["seating", "hold_after"]}
          label="Hold tables for a party after"
          unit="min"
          otherwise="Never"
        />
        {restaurant.value.plan.sections.length > 1 && (
          <Words
            path={["seating", "fill"]}
            label="Fill sections in this order"
            otherwise="Any order"
            hint="Their names, with commas."
          />
        )}
      </div>
      <KeepRules />
    </Panel>
  );
}

export function Kitchen(): VNode {
  const seats = restaurant.value.plan.tables.reduce((sum, { table }) => sum + table.seats, 0);
  return (
    <Optional
      name="kitchen"
      title="Kitchen"
      about="When orders pile up, guests stay longer."
      question="The kitchen has a limit"
      first={{ covers_per_hour: seats }}
    >
      <div class="fields wide">
        <Amount path={["kitchen", "covers_per_hour"]} label="Covers an hour" />
        <Amount
          path={["kitchen", "max_delay"]}
          label="Stop seating when it is behind by"
          unit="min"
          otherwise="Never"
        />
      </div>
    </Optional>
  );
}

export function Servers(): VNode {
  const tables = restaurant.value.plan.tables.length;
  return (
    <Optional
      name="servers"
      title="Servers"
      about="With no server free, a party waits though a table is empty."
      question="Servers have a limit"
      first={{ count: Math.ceil(tables / 4), parties_each: 4 }}
    >
      <div class="fields">
        <Schedule path={["servers", "count"]} label="On duty" />
        <Amount path={["servers", "parties_each"]} label="Each has at most" unit="parties" />
        <Amount path={["servers", "gap"]} label="Between two seatings" unit="min" otherwise="0" />
        <Amount path={["servers", "cost"]} label="Cost an hour, each" otherwise="0" />
      </div>
    </Optional>
  );
}

export function Money(): VNode {
  return (
    <Panel title="Money">
      <div class="fields">
        <Word
          path={["money", "currency"]}
          label="Currency"
          otherwise="None"
          hint="Such as € or $."
        />
        <Share path={["money", "margin"]} label="Left after food and drink" otherwise="100" />
      </div>
    </Panel>
  );
}
