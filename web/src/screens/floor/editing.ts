// The tables that are selected, and the edits that can be made to them.

import { computed, signal } from "@preact/signals";

import { plainFault } from "../../engine/faults";
import type { Diagnostic, FloorEdit, JsonValue, PlacedTable } from "../../generated/types";
import { edit, restaurant } from "../../state/restaurant";
import { onSwitch } from "../../state/shelf";
import { overlap, type Point } from "../room/geometry";

/** Positions are rounded to a tenth of a metre, so that tables line up. */
const STEPS_IN_A_METRE = 10;

const selectedIds = signal<string[]>([]);

/** Only those that still exist, whatever was undone. */
export const selected = computed(() =>
  restaurant.value.plan.tables.filter(({ table }) => selectedIds.value.includes(table.id)),
);

/** Of the last edit that has no field of its own to show them. */
export const floorFaults = signal<Diagnostic[]>([]);

export function idsOf(tables: PlacedTable[]): string[] {
  return tables.map(({ table }) => table.id);
}

export function select(ids: string[]): void {
  selectedIds.value = ids;
  floorFaults.value = [];
}

onSwitch(() => select([]));

export function editFloor(edits: FloorEdit[]): Diagnostic[] {
  return edit(edits.map((one) => ({ kind: "floor", edit: one })));
}

export function act(edits: FloorEdit[]): void {
  floorFaults.value = editFloor(edits);
}

/** Selects the tables that the edits make. */
function create(edits: FloorEdit[]): void {
  const before = idsOf(restaurant.value.plan.tables);
  act(edits);
  const added = idsOf(restaurant.value.plan.tables).filter((id) => !before.includes(id));
  if (added.length > 0) select(added);
}

export function addTable(kind: string, seats: number): void {
  const beside = selected.value[0] ?? restaurant.value.plan.tables[0];
  create([{ edit: "add", kind, seats, section: beside?.table.section ?? "main" }]);
}

export function copySelected(): void {
  create(idsOf(selected.value).map((id) => ({ edit: "copy", id })));
}

export function removeSelected(): void {
  act(idsOf(selected.value).map((id) => ({ edit: "remove", id })));
}

export function snapped(metres: number): number {
  return Math.round(metres * STEPS_IN_A_METRE) / STEPS_IN_A_METRE;
}

/** By so many metres. */
export function moveSelected(by: Point): void {
  const centimetres = (metres: number): number => Math.round(metres * 100) / 100;
  const others = restaurant.value.plan.tables.filter((placed) => !selected.value.includes(placed));
  for (const { footprint } of selected.value) {
    const moved = { ...footprint, x: footprint.x + by.x, y: footprint.y + by.y };
    const under = others.find(
      (other) => overlap(moved, other.footprint) && !overlap(footprint, other.footprint),
    );
    if (under) {
      floorFaults.value = [plainFault(`table ${under.table.id} stands there`)];
      return;
    }
  }
  act(
    selected.value.map(({ table, footprint }) => ({
      edit: "move",
      id: table.id,
      at: [centimetres(footprint.x + by.x), centimetres(footprint.y + by.y)],
    })),
  );
}

export function setOnSelected(key: string, value: JsonValue): Diagnostic[] {
  return editFloor([{ edit: "set", ids: idsOf(selected.value), key, value }]);
}

export function addSeats(more: number): void {
  act(
    selected.value.map(({ table }) => ({
      edit: "set",
      ids: [table.id],
      key: "seats",
      value: Math.max(1, table.seats + more),
    })),
  );
}

/** At a counter, strangers sit side by side. */
export function setKind(kind: string): Diagnostic[] {
  const ids = idsOf(selected.value);
  const edits: FloorEdit[] = [{ edit: "set", ids, key: "kind", value: kind }];
  if (kind === "counter") edits.push({ edit: "set", ids, key: "shared", value: true });
  return editFloor(edits);
}
