// What the room looks like at one minute. It only retells the library's events.

import type { Event, Night, Outcome, Reasons, Record as PartyRecord } from "../../generated/types";

export interface Occupant {
  party: PartyRecord;
  state: "seated" | "clearing" | "held";
  /** Such as `12`, or `Bar:3` for one seat of a shared table. */
  tables: string[];
  since: number;
}

export interface Waiter {
  party: PartyRecord;
  since: number;
}

export interface Leaver {
  party: PartyRecord;
  at: number;
  outcome: Outcome;
}

export interface Moment {
  occupants: Occupant[];
  waiting: Waiter[];
  /** The latest first. */
  gone: Leaver[];
  covers: number;
  reasons?: Reasons;
}

class Retelling {
  readonly occupants = new Map<number, Occupant>();
  readonly waiting = new Map<number, Waiter>();
  readonly gone: Leaver[] = [];
  covers = 0;

  tell({ at, kind, tables }: Event, party: PartyRecord): void {
    const occupy = (state: Occupant["state"]): void => {
      this.occupants.set(party.party, { party, state, tables, since: at });
    };
    if (typeof kind === "object") {
      this.waiting.delete(party.party);
      this.occupants.delete(party.party);
      this.gone.push({ party, at, outcome: kind["went-away"] });
    } else if (kind === "arrived") {
      this.waiting.set(party.party, { party, since: at });
    } else if (kind === "hold-began") {
      occupy("held");
    } else if (kind === "seated") {
      this.waiting.delete(party.party);
      this.covers += party.size;
      occupy("seated");
    } else if (kind === "left") {
      occupy("clearing");
    } else if (kind === "cleared") {
      this.occupants.delete(party.party);
    }
  }
}

export function momentOf({ events, records, reasons }: Night, minute: number): Moment {
  const parties = new Map(records.map((record) => [record.party, record]));
  const retelling = new Retelling();
  for (const event of events) {
    if (event.at > minute) break;
    const party = parties.get(event.party);
    if (party) retelling.tell(event, party);
  }
  return {
    occupants: [...retelling.occupants.values()],
    waiting: [...retelling.waiting.values()],
    gone: retelling.gone.filter(({ party }) => party.arrived !== null).reverse(),
    covers: retelling.covers,
    reasons: reasons.findLast(([from]) => from <= minute)?.[1],
  };
}

export function lastMinuteOf({ events }: Night): number {
  return Math.max(Math.ceil(events.at(-1)?.at ?? 0), 1);
}
