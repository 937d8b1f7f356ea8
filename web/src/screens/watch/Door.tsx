// Who waits, and who has left without a table.

import type { VNode } from "preact";

import type { Outcome, Record as PartyRecord } from "../../generated/types";
import { clock } from "../../ui/clock";
import { Panel } from "../../ui/Layout";
import { capitalised, counted } from "../../ui/words";
import type { Moment } from "./moment";

const MOST_LISTED = 7;

const REASONS: Partial<Record<Outcome, string>> = {
  "list-full": "list was full",
  "no-table": "no table suits",
  closed: "closing time",
};

interface Line {
  party: PartyRecord;
  note: string;
  why?: string;
}

function Lines({ lines }: { lines: Line[] }): VNode {
  return (
    <ul class="door">
      {lines.map(({ party, note, why }) => (
        <li key={party.party} class="row spread">
          <b>
            {party.source === "booked" ? "Booking for" : "Party of"} {party.size}
          </b>{" "}
          <span class="muted">{note}</span>
          {why && <span class="hint whole-row"> {capitalised(why)}</span>}
        </li>
      ))}
    </ul>
  );
}

function PartyList({ title, lines }: { title: string; lines: Line[] }): VNode {
  const unlisted = lines.length - MOST_LISTED;
  return (
    <Panel
      title={`${title}: ${lines.length > 0 ? counted(lines.length, "party", "parties") : "nobody"}`}
    >
      <Lines lines={lines.slice(0, MOST_LISTED)} />
      {unlisted > 0 && (
        <details>
          <summary>and {unlisted} more</summary>
          <Lines lines={lines.slice(MOST_LISTED)} />
        </details>
      )}
    </Panel>
  );
}

interface DoorProps {
  moment: Moment;
  minute: number;
  opens: string;
}

export function Door({ moment, minute, opens }: DoorProps): VNode {
  const waiting = moment.waiting.map(({ party, since }) => ({
    party,
    note: `${Math.round(minute - since)} min so far`,
    why: moment.reasons?.waiting[party.party],
  }));
  const gone = moment.gone.map(({ party, at, outcome }) => {
    const reason = REASONS[outcome] ?? `waited ${Math.round(party.wait ?? 0)} min`;
    return { party, note: `${clock(opens, at)}, ${reason}` };
  });
  return (
    <div class="doors">
      <PartyList title="Waiting" lines={waiting} />
      <PartyList title="Left unserved" lines={gone} />
    </div>
  );
}
