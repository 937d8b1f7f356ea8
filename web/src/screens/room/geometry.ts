// The room in the units of its drawing, which are centimetres.

import type { FloorPlan, Footprint, PlacedTable } from "../../generated/types";

export const PER_METRE = 100;
/** Around the sections, with room for their names. */
const MARGIN = 60;
/** From a table's edge to the middle of a chair. */
const CHAIR_GAP = 20;
/** More chairs than this would only be a blur. */
const MOST_CHAIRS = 40;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function middleOf({ x, y }: Footprint): Point {
  return { x: x * PER_METRE, y: y * PER_METRE };
}

export function boxOf({ x, y, width, depth }: Footprint): Box {
  return {
    x: (x - width / 2) * PER_METRE,
    y: (y - depth / 2) * PER_METRE,
    width: width * PER_METRE,
    height: depth * PER_METRE,
  };
}

export function around(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** All of the room, and at least so much, so that three tables are not drawn huge. */
export function viewOf(plan: FloorPlan, least = { width: 1100, height: 450 }): Box {
  const room = around(plan.sections.map(({ footprint }) => boxOf(footprint)));
  const width = Math.max(room.width + 2 * MARGIN, least.width);
  const height = Math.max(room.height + 2 * MARGIN, least.height);
  return {
    x: room.x - (width - room.width) / 2,
    y: room.y - (height - room.height) / 2,
    width,
    height,
  };
}

export function viewBox({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}

/** From the table's middle, in the order of its seats. */
export function chairsOf({ table, footprint, shape, is_counter }: PlacedTable): Point[] {
  const { width, height } = boxOf(footprint);
  const count = Math.min(table.seats, MOST_CHAIRS);
  const along = (chairs: number, y: number): Point[] =>
    Array.from({ length: chairs }, (_, chair) => ({
      x: ((chair + 0.5) / chairs - 0.5) * width,
      y,
    }));
  if (shape === "round") {
    const radius = width / 2 + CHAIR_GAP;
    return Array.from({ length: count }, (_, chair) => {
      const angle = (2 * Math.PI * chair) / count;
      return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
    });
  }
  const side = height / 2 + CHAIR_GAP;
  if (is_counter) return along(count, side);
  return [...along(Math.ceil(count / 2), -side), ...along(Math.floor(count / 2), side)];
}

export function overlap(one: Footprint, other: Footprint): boolean {
  const isWithin = (gap: number, lengths: number): boolean => 2 * Math.abs(gap) < lengths - 0.01;
  return (
    isWithin(one.x - other.x, one.width + other.width) &&
    isWithin(one.y - other.y, one.depth + other.depth)
  );
}
