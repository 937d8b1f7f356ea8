// The settings of the selected tables.

import type { VNode } from "preact";

import type { Diagnostic, FloorTable, PlacedTable, TableShape } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { keepClosedAs } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { choicesOf, Field, Tick } from "../../ui/Field";
import { Menu } from "../../ui/Menu";
import { Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { capitalised, counted, distinct, numberOrText } from "../../ui/words";
import {
  copySelected,
  editFloor,
  floorFaults,
  idsOf,
  removeSelected,
  select,
  selected,
  setKind,
  setOnSelected,
} from "./editing";
import { Joins } from "./Joins";

const USUAL_KINDS = ["table", "booth", "counter"];
const USUAL_SECTIONS = ["main", "patio", "bar"];
const MIXED = { value: "", title: "Mixed" };

/** The value that all of the selected tables have. It is empty if they differ. */
function common(valueOf: (placed: PlacedTable) => string | number | null): string {
  const values = distinct(selected.value.map(valueOf));
  return values.length === 1 ? String(values[0] ?? "") : "";
}

function inUse(key: "kind" | "section"): string[] {
  return restaurant.value.plan.tables.map(({ table }) => table[key]);
}

function rename(id: string, to: string): Diagnostic[] {
  const faults = editFloor([{ edit: "rename", id, to }]);
  if (faults.length > 0) return faults;
  select([to]);
  keepClosedAs(id, to);
  return [];
}

function reshape(shape: TableShape | ""): Diagnostic[] {
  if (shape === "") return [];
  return editFloor(idsOf(selected.value).map((id) => ({ edit: "reshape", id, shape })));
}

interface CountProps {
  label: string;
  name: "seats" | "min_party" | "max_party";
  placeholder?: string;
}

function Count({ label, name, placeholder }: CountProps): VNode {
  const isMixed = distinct(selected.value.map(({ table }) => table[name])).length > 1;
  return (
    <Field
      label={label}
      isNumeric
      placeholder={isMixed ? MIXED.title : placeholder}
      value={common(({ table }) => table[name])}
      onCommit={(typed) => setOnSelected(name, typed === "" ? null : numberOrText(typed))}
    />
  );
}

/** Whether any of the selected tables can be pushed together with another. */
function hasJoins(): boolean {
  const ids = idsOf(selected.value);
  return restaurant.value.plan.links.some(({ tables }) => tables.some((id) => ids.includes(id)));
}

interface FlagProps {
  label: string;
  name: "shared" | "walk_ins_only";
  loss?: string;
}

function Flag({ label, name, loss }: FlagProps): VNode {
  return (
    <Tick
      label={label}
      loss={loss}
      isOn={selected.value.every(({ table }) => table[name])}
      onCommit={(isOn) => setOnSelected(name, isOn || null)}
    />
  );
}

function Settings({ only }: { only?: FloorTable }): VNode {
  const kind = common(({ table }) => table.kind);
  const shape = common((placed) => placed.shape) as TableShape | "";
  const kinds = distinct([...USUAL_KINDS, ...inUse("kind")]);
  return (
    <div class="fields small">
      {only && <Field label="Name" value={only.id} onCommit={(to) => rename(only.id, to)} />}
      <Count label="Seats" name="seats" />
      <Menu
        label="Kind"
        value={kind}
        choices={[
          ...(kind ? [] : [MIXED]),
          ...kinds.map((value) => ({ value, title: capitalised(value) })),
        ]}
        onCommit={setKind}
      />
      <Menu<TableShape | "">
        label="Shape"
        value={shape}
        choices={[
          ...(shape ? [] : [{ ...MIXED, value: "" as const }]),
          ...choicesOf({ square: "Square", round: "Round" }),
        ]}
        onCommit={reshape}
      />
      <Count label="Smallest party" name="min_party" />
      <Count label="Largest party" name="max_party" placeholder="Any" />
      <Field
        label="Section"
        placeholder={MIXED.title}
        suggestions={distinct([...inUse("section"), ...USUAL_SECTIONS])}
        value={common(({ table }) => table.section)}
        onCommit={(section) => setOnSelected("section", section || null)}
      />
    </div>
  );
}

function NothingSelected(): VNode {
  const { tables } = restaurant.value.plan;
  const seats = tables.reduce((sum, { table }) => sum + table.seats, 0);
  return (
    <Panel title={`${counted(tables.length, "table")}, ${counted(seats, "seat")}`}>
      <Faults faults={floorFaults.value} />
      <ul class="points">
        <li>Pick a table to change its seats, its name or its section.</li>
        <li>Drag it to where it stands. That changes the picture, and no figure.</li>
        <li>
          A line means that two tables can be pushed together. A green band marks three or more.
        </li>
      </ul>
      <p class="hint">
        By keyboard: Tab to a table, and press Enter to pick it. Arrows move it, + and − change its
        seats, and Delete removes it.
      </p>
    </Panel>
  );
}

export function Inspector(): VNode {
  const chosen = selected.value;
  if (chosen.length === 0) return <NothingSelected />;
  const only = chosen.length === 1 ? chosen[0]?.table : undefined;
  return (
    <Panel
      key={idsOf(chosen).join()}
      title={only ? `Table ${only.id}` : counted(chosen.length, "table")}
      tools={
        <>
          <Button onClick={copySelected}>Copy</Button>
          <Button onClick={removeSelected}>Delete</Button>
        </>
      }
    >
      <Faults faults={floorFaults.value} />
      <Settings only={only} />
      <div>
        <Flag label="Kept for walk-ins" name="walk_ins_only" />
        <Flag
          label="Strangers sit side by side"
          name="shared"
          loss={
            hasJoins() ? "A shared table cannot be joined, so its joins will be lost." : undefined
          }
        />
      </div>
      {!chosen.some(({ table }) => table.shared) && <Joins />}
    </Panel>
  );
}
