// The shape of a live service, and what of it may be stored where other pages can read it.
import * as v from "valibot";

import { attempt } from "../engine/faults";
import { isSame } from "../engine/same";
import { viewOf } from "../engine/stand";
import type { Command, Journal, Tap } from "../generated/types";
import {
  impersonalScenario,
  type StandIns,
  StandInsSchema,
  NO_STAND_INS,
  storedId,
} from "./impersonal";

/** The library is the judge of a journal. */
const JournalSchema = v.custom<Journal>(
  (journal) => attempt(() => viewOf(journal as Journal, 0)).length === 0,
);

const LiveSchema = v.object({
  /** When it was started, by the device. It tells one service from another. */
  started: v.number(),
  journal: JournalSchema,
  standIns: StandInsSchema,
  /** A clock of its own, which showed `minute` at the device's time `at`. */
  rehearsal: v.nullable(v.object({ minute: v.number(), at: v.number(), speed: v.number() })),
});

export type Live = v.InferOutput<typeof LiveSchema>;

export const HostingSchema = v.object({
  live: v.nullable(LiveSchema),
  /** The last real service that was closed, without its names, and the minute of that. */
  closed: v.nullable(v.object({ service: LiveSchema, minute: v.number() })),
});

export type Hosting = v.InferOutput<typeof HostingSchema>;

export const NOT_HOSTING: Hosting = { live: null, closed: null };

function impersonalCommand(command: Command, standIns: StandIns): Command {
  const stored = (name: string): string => {
    const [, counter = "", seats = ""] = /^(.*)(:[\d-]+)$/.exec(name) ?? [];
    return storedId(counter, standIns) === counter
      ? storedId(name, standIns)
      : storedId(counter, standIns) + seats;
  };
  if ("tables" in command) return { ...command, tables: command.tables.map(stored) };
  if ("table" in command) return { ...command, table: stored(command.table) };
  if (!("section" in command)) return command;
  const section = standIns.sections.find(
    ({ from }) => from.toLowerCase() === command.section?.toLowerCase(),
  );
  return section ? { ...command, section: section.to } : command;
}

function impersonalLive({ journal, standIns, ...rest }: Live): Live {
  const stored = (taps: Tap[]): Tap[] =>
    taps.map((tap) => ({
      ...tap,
      commands: tap.commands.map((one) => impersonalCommand(one, standIns)),
    }));
  return {
    ...rest,
    standIns: NO_STAND_INS,
    journal: {
      ...journal,
      scenario: impersonalScenario(journal.scenario, standIns),
      opening: stored(journal.opening),
      taps: stored(journal.taps),
      guests: {},
    },
  };
}

export function impersonalHosting({ live, closed }: Hosting): Hosting {
  return {
    live: live && impersonalLive(live),
    closed: closed && { ...closed, service: impersonalLive(closed.service) },
  };
}

/** Without its tables, which another tab may know by their stand-ins. */
function outlineOf(tap: Tap | undefined): unknown {
  return tap && [tap.minute, tap.commands.map((one) => [one.command, "size" in one && one.size])];
}

/** So many parties were added by the taps that two journals begin with alike. */
function partiesInCommon(one: Journal, other: Journal): number {
  const [own = [], others = []] = [one, other].map(({ opening, taps }) => [...opening, ...taps]);
  const firstUnlike = own.findIndex(
    (tap, position) => !isSame(outlineOf(tap), outlineOf(others[position])),
  );
  const commands = own
    .slice(0, firstUnlike < 0 ? undefined : firstUnlike)
    .flatMap((tap) => tap.commands);
  return commands.filter(({ command }) => command === "walk-in" || command === "expect").length;
}

/** A tab keeps the names that it knows when another tab stores the same service. */
export function withOwnGuests(stored: Partial<Hosting>, own: Live | null): Partial<Hosting> {
  const { live } = stored;
  if (!live || live.started !== own?.started) return stored;
  const last = partiesInCommon(own.journal, live.journal);
  const guests = Object.entries(own.journal.guests).filter(([party]) => Number(party) <= last);
  return {
    ...stored,
    live: { ...live, journal: { ...live.journal, guests: Object.fromEntries(guests) } },
  };
}
