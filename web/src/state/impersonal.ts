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
const COUNTER_NOTE = /(shared = true\s+# assumed):.*/g;
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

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

/** `known`, and an unused stand-in for each of the `names` that needs one. */
function withNames(
  known: Renaming[],
  names: string[],
  stem: string,
  floor: FloorTable[],
): Renaming[] {
  const all = [...known];
  const inUse = floor.flatMap(({ id, section }) => [id.toLowerCase(), section.toLowerCase()]);
  const isTaken = (name: string): boolean =>
    inUse.includes(name.toLowerCase()) || all.some(({ to }) => to === name);
  let number = 1;
  for (const name of names) {
    if (isOfFurniture(name) || all.some(({ from }) => from === name)) continue;
    while (isTaken(`${stem}${number}`)) number++;
    all.push({ from: name, to: `${stem}${number}` });
  }
  return all;
}

/** For the names in those of the `scenarios` that a fit wrote. */
export function standInsFor(scenarios: string[]): StandIns {
  const floor = scenarios.filter((toml) => FIT_HEADING.test(toml)).flatMap(tablesOf);
  const ids = floor.map(({ id }) => id);
  const sections = floor.map(({ section }) => section);
  return {
    tables: withNames([], ids, "X", floor),
    sections: withNames([], sections, "Section ", floor),
  };
}

/** The library names a new table after an old one, with another number at the end. */
export function withNewTables(standIns: StandIns, toml: string): StandIns {
  const stemOf = (id: string): string => id.replace(/\d+$/, "");
  const stems = standIns.tables.map(({ from }) => stemOf(from));
  const floor = tablesOf(toml);
  const ids = floor.map(({ id }) => id).filter((id) => stems.includes(stemOf(id)));
  return { ...standIns, tables: withNames(standIns.tables, ids, "X", floor) };
}

export function storedId(id: string, standIns: StandIns): string {
  return standIns.tables.find(({ from }) => from === id)?.to ?? id;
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
  const { doubts } = described(toml);
  const stored = doubts.map((doubt) => {
    let text = doubt.replace(QUOTED, "…");
    for (const { from, to } of [...standIns.tables, ...standIns.sections]) {
      text = text.replaceAll(from, to);
    }
    return text;
  });
  return stored.join() === doubts.join()
    ? []
    : [{ kind: "value", path: ["doubts"], value: stored }];
}

export function impersonalScenario(toml: string, standIns: StandIns): string {
  const hasStandIns = standIns.tables.length + standIns.sections.length > 0;
  if (!hasStandIns && !FIT_HEADING.test(toml) && described(toml).doubts.length === 0) return toml;
  const changes = [...renamingsIn(toml, standIns), ...unquotingsIn(toml, standIns)];
  const renamed = changes.length > 0 ? changedScenario(toml, changes).toml : toml;
  return renamed.replace(FIT_HEADING, "# Fitted from your exports.").replace(COUNTER_NOTE, "$1");
}
