// A model that was made from exports, as it may be stored where other pages can read it.
//
// A till's table or section can be called after a guest or a server, and so can a file. Nobody can
// tell such a name by its looks, so only a name that is known to be the furniture's is kept.

import * as v from "valibot";

import { changedScenario, described } from "../engine/scenarios";
import type { Change, FloorTable } from "../generated/types";

const ROOM_WORDS = new Set(
  `area back balcony bar booth cafe corner counter deck dining downstairs floor front garden hall
  high indoor inside lounge lower main outdoor outside patio private restaurant roof rooftop room
  seat section side stool table terrace top upper upstairs window
  barra comedor garten mesa saal sala salle tavolo terrasse terraza terrazza theke tisch`.split(
    /\s+/,
  ),
);
/** Fewer than any telephone number has. */
const MOST_DIGITS = 4;

/** How a fit begins its scenario, with the name of a file. */
const FIT_HEADING = /^# Fitted from (?!your exports\.$).*$/m;
/** The other notes of a fit have only counts, but that of a counter lists the till's stools. */
const COUNTER_NOTE = /# assumed: the stools .*/g;
/** The library does not escape a quote within a name, so an unclear end takes all the rest. */
const QUOTED = /"([^"]*)"(?=[\s,.]|$)|".*/g;

const RenamingSchema = v.object({ from: v.string(), to: v.string() });
type Renaming = v.InferOutput<typeof RenamingSchema>;

const Renamings = v.array(RenamingSchema);
/** The names that came from exports, each with the one that is stored in its place. */
export const StandInsSchema = v.object({ tables: Renamings, sections: Renamings });
export type StandIns = v.InferOutput<typeof StandInsSchema>;
export const NO_STAND_INS: StandIns = { tables: [], sections: [] };

/** Such as `12`, `P3` or `Dining Room`. */
function isOfFurniture(name: string): boolean {
  const words = name.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const unknown = words.filter((word) => !ROOM_WORDS.has(word));
  const digits = name.match(/\p{N}/gu) ?? [];
  return /^[a-z]?$/.test(unknown.join("")) && digits.length <= MOST_DIGITS;
}

function tablesOf(toml: string): FloorTable[] {
  return described(toml).plan.tables.map(({ table }) => table);
}

/** An unused stand-in for each name that needs one, of those `known` and the new `names`. */
function withNames(
  known: Renaming[],
  names: string[],
  stem: string,
  floor: FloorTable[],
): Renaming[] {
  const inUse = floor.flatMap(({ id, section }) => [id.toLowerCase(), section.toLowerCase()]);
  const all = known.filter(({ to }) => !inUse.includes(to.toLowerCase()));
  const isTaken = (name: string): boolean =>
    inUse.includes(name.toLowerCase()) || all.some(({ to }) => to === name);
  let number = 1;
  for (const name of [...known.map(({ from }) => from), ...names]) {
    if (isOfFurniture(name) || all.some(({ from }) => from === name)) continue;
    while (isTaken(`${stem}${number}`)) number++;
    all.push({ from: name, to: `${stem}${number}` });
  }
  return all;
}

function fitHeadingOf(text: string): string | undefined {
  return FIT_HEADING.exec(text)?.[0];
}

/**
 * For the names in those of the `scenarios` that a fit wrote. After an edit, the stand-ins that are
 * `known` stay, and a fit that the `earlier` text already was brings no more.
 */
export function standInsFor(
  scenarios: string[],
  known = NO_STAND_INS,
  earlier: string[] = [],
): StandIns {
  const oldHeadings = [undefined, ...earlier.map(fitHeadingOf)];
  const fitted = scenarios
    .filter((toml) => !oldHeadings.includes(fitHeadingOf(toml)))
    .flatMap(tablesOf);
  const floor = scenarios.flatMap(tablesOf);
  // The library names a new table after an old one, with another number at the end.
  const stemOf = (id: string): string => id.replace(/\d+$/, "");
  const stems = known.tables.map(({ from }) => stemOf(from));
  const copies = floor.filter(({ id }) => stems.includes(stemOf(id)));
  const ids = [...fitted, ...copies].map(({ id }) => id);
  const sections = fitted.map(({ section }) => section);
  return {
    tables: withNames(known.tables, ids, "X", floor),
    sections: withNames(known.sections, sections, "Section ", floor),
  };
}

export function storedId(id: string, standIns: StandIns): string {
  return standIns.tables.find(({ from }) => from === id)?.to ?? id;
}

export function ownId(stored: string, standIns: StandIns): string {
  return standIns.tables.find(({ to }) => to === stored)?.from ?? stored;
}

function renamingsIn(toml: string, standIns: StandIns): Change[] {
  const tables = tablesOf(toml);
  const changes: Change[] = [];
  for (const { from, to } of standIns.sections) {
    const ids = tables.filter(({ section }) => section === from).map(({ id }) => id);
    if (ids.length === 0) continue;
    changes.push({ kind: "floor", edit: { edit: "set", ids, key: "section", value: to } });
  }
  for (const { from, to } of standIns.tables) {
    if (!tables.some(({ id }) => id === from)) continue;
    changes.push({ kind: "floor", edit: { edit: "rename", id: from, to } });
  }
  return changes;
}

/** The library puts in quotes what it repeats from a file. */
function unquotingsIn(toml: string, standIns: StandIns): Change[] {
  const { doubts, services } = described(toml);
  const renamings = [...standIns.tables, ...standIns.sections];
  const storedQuote = (quote: string, name?: string): string => {
    if (name === undefined) return "…";
    if (isOfFurniture(name) || services.some(({ shift }) => shift?.name === name)) return quote;
    const standIn = renamings.find(({ from }) => from === name);
    return standIn ? `"${standIn.to}"` : "…";
  };
  const stored = doubts.map((doubt) => doubt.replace(QUOTED, storedQuote));
  return stored.join() === doubts.join()
    ? []
    : [{ kind: "value", path: ["doubts"], value: stored }];
}

export function impersonalScenario(toml: string, standIns: StandIns): string {
  const changes = [...renamingsIn(toml, standIns), ...unquotingsIn(toml, standIns)];
  const renamed = changes.length > 0 ? changedScenario(toml, changes).toml : toml;
  return renamed
    .replace(new RegExp(FIT_HEADING, "gm"), "# Fitted from your exports.")
    .replace(COUNTER_NOTE, "# assumed");
}

/** Only a sound scenario can be rid of its names, and a draft begins as a copy of `scenario`. */
export function mayStoreDraft(draft: string, scenario: string, standIns: StandIns): boolean {
  return !FIT_HEADING.test(draft) && impersonalScenario(scenario, standIns) === scenario;
}
