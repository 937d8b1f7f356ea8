// What the user can say about how files are read, and how each correction is worded.

import type { ColumnReading, Field, Reading, Setting } from "../../generated/types";

export const FIELD_TITLES: Record<Field, string> = {
  date: "Date of the visit",
  time: "Time booked, or arrived",
  size: "Number of guests",
  seated: "Time seated, or order opened",
  left: "Time left, or paid",
  stay: "Length of stay",
  tables: "Table",
  section: "Section of the room",
  wished_section: "Section that the party must have",
  wished_kind: "Kind of table that it must have",
  shut_tables: "Tables of shut side rooms",
  spend: "Bill",
  status: "Status",
  source: "Booked or walked in",
  walk_in: "Walk-in: yes or no",
  cancelled: "Cancelled: yes or no",
  no_show: "No-show: yes or no",
  voided: "Voided: yes or no",
  order_type: "Eat in or take away",
  id: "Order or booking number",
  check: "Check number",
  site: "Restaurant, of several",
  queue_end: "Time left the queue",
  quoted: "Wait that was quoted",
  created: "When the booking was made",
  server: "Server, who is never named",
  name: "Guest's name",
  note: "Note",
};

export const MEANINGS = {
  live: "sat, or is coming",
  seated: "at a table",
  paid: "paid, but still at a table",
  waiting: "waiting for a table",
  finished: "been and gone",
  cancelled: "cancelled",
  "no-show": "did not come",
  "gave-up": "gave up waiting",
};

/** The settings that hold one value, each with its label and the titles of its values. */
export const SINGLES = {
  date_order: { label: "Dates", titles: { dmy: "Day first", mdy: "Month first" } },
  decimal: { label: "Amounts", titles: { ".": "Decimal point", ",": "Decimal comma" } },
  source: {
    label: "Where the files do not say",
    titles: { booked: "Parties booked", "walk-in": "Parties walked in" },
  },
  time_zone: { label: "Time zone", titles: {} },
  site: { label: "Restaurant", titles: {} },
  date: { label: "Date", titles: {} },
};
type Single = keyof typeof SINGLES;

/** The settings that hold several. */
const LISTS = { column: "columns", status: "statuses", where: "filters", sheet: "sheets" } as const;
type Listed = keyof typeof LISTS;

export interface Correction {
  setting: Single | Listed;
  value: string;
}

export function isOfReading(setting: Setting): setting is Correction["setting"] {
  return setting in SINGLES || setting in LISTS;
}

function isListed(setting: Correction["setting"]): setting is Listed {
  return setting in LISTS;
}

/** The two sides of `size=Heads`. */
export function sidesOf(pair: string): { name: string; given: string } {
  const cut = pair.indexOf("=");
  return { name: pair.slice(0, cut), given: pair.slice(cut + 1) };
}

function titleIn(titles: Record<string, string>, key: string): string | undefined {
  return Object.hasOwn(titles, key) ? titles[key] : undefined;
}

export function describe({ setting, value }: Correction): string {
  const { name, given } = sidesOf(value);
  switch (setting) {
    case "column": {
      const field = titleIn(FIELD_TITLES, name) ?? name;
      return given === "" ? `No column for “${field}”` : `Read “${given}” as “${field}”`;
    }
    case "status":
      return `“${name}” means ${titleIn(MEANINGS, given) ?? given}`;
    case "where":
      return `Only where “${name}” is “${given}”`;
    case "sheet":
      return `Read the sheet “${value}”`;
    default:
      return titleIn(SINGLES[setting].titles, value) ?? `${SINGLES[setting].label}: ${value}`;
  }
}

export function correctionsOf(reading: Reading): Correction[] {
  const corrections: Correction[] = [];
  for (const setting of Object.keys(LISTS) as Listed[]) {
    for (const value of reading[LISTS[setting]]) corrections.push({ setting, value });
  }
  for (const setting of Object.keys(SINGLES) as Single[]) {
    const value = reading[setting];
    if (value !== null) corrections.push({ setting, value });
  }
  return corrections;
}

export function withCorrection(reading: Reading, { setting, value }: Correction): Reading {
  if (!isListed(setting)) return { ...reading, [setting]: value || null };
  const isReplaced = (other: string): boolean =>
    setting === "sheet" ? other === value : sidesOf(other).name === sidesOf(value).name;
  const others = reading[LISTS[setting]].filter((other) => !isReplaced(other));
  return { ...reading, [LISTS[setting]]: [...others, value] };
}

export function withoutCorrection(reading: Reading, { setting, value }: Correction): Reading {
  if (!isListed(setting)) return { ...reading, [setting]: null };
  const others = reading[LISTS[setting]].filter((other) => other !== value);
  return { ...reading, [LISTS[setting]]: others };
}

/** The reading in which `column` is read as `field`, or not at all. */
export function withColumnAs(reading: Reading, column: ColumnReading, field: Field | ""): Reading {
  const columns = reading.columns.filter((pair) => sidesOf(pair).given !== column.header);
  let changed = { ...reading, columns };
  if (field !== "") {
    changed = withCorrection(changed, { setting: "column", value: `${field}=${column.header}` });
  } else if (column.field) {
    changed = withCorrection(changed, { setting: "column", value: `${column.field}=` });
  }
  return changed;
}
