// The floor at one minute of an evening.

import type { VNode } from "preact";

import type { FloorPlan, FloorTable } from "../../generated/types";
import { Sections, TableDrawing, Tie } from "../room/Furniture";
import { middleOf, viewBox, viewOf } from "../room/geometry";
import type { Moment, Occupant } from "./moment";

interface Look {
  state: Occupant["state"] | "free" | "closed";
  caption: string;
  taken: number[];
}

const FREE: Look = { state: "free", caption: "", taken: [] };
/** Later ones are drawn over earlier ones: a table may be held while its guests still sit. */
const STATES: Occupant["state"][] = ["held", "clearing", "seated"];

function range(from: number, count: number): number[] {
  return Array.from({ length: count }, (_, step) => from + step);
}

function looksOf(tables: FloorTable[], { occupants }: Moment, minute: number): Map<string, Look> {
  const seats = new Map(tables.map((table) => [table.id, table.seats]));
  const looks = new Map<string, Look>();
  for (const { id, closed, blocked } of tables) {
    const isBlocked = blocked.some(({ start, end }) => start <= minute && minute < end);
    if (closed || isBlocked) looks.set(id, { state: "closed", caption: "closed", taken: [] });
  }
  const inOrder = STATES.flatMap((state) => occupants.filter((one) => one.state === state));
  for (const { party, state, tables: names } of inOrder) {
    let unplaced = state === "seated" ? party.size : 0;
    for (const [position, name] of names.entries()) {
      const [, counter = name, first] = seats.has(name) ? [] : (/^(.*):(\d+)/.exec(name) ?? []);
      if (first !== undefined) {
        const taken = [...(looks.get(counter)?.taken ?? []), ...range(Number(first) - 1, unplaced)];
        looks.set(counter, { ...FREE, taken, caption: `${taken.length} seated` });
        continue;
      }
      const share = Math.ceil(unplaced / (names.length - position));
      const guests =
        position === names.length - 1 ? unplaced : Math.min(share, seats.get(name) ?? 0);
      unplaced -= guests;
      const caption = state === "seated" ? `for ${party.size}` : state;
      looks.set(name, { state, caption, taken: range(0, guests) });
    }
  }
  return looks;
}

interface LiveRoomProps {
  plan: FloorPlan;
  /** With the blocks and closings of this service. */
  tables: FloorTable[];
  moment: Moment;
  minute: number;
}

export function LiveRoom({ plan, tables, moment, minute }: LiveRoomProps): VNode {
  const looks = looksOf(tables, moment, minute);
  const middles = new Map(
    plan.tables.map(({ table, footprint }) => [table.id, middleOf(footprint)]),
  );
  const joined = moment.occupants.filter((one) => one.state === "seated" && one.tables.length > 1);
  return (
    <div class="canvas">
      <svg class="room live" viewBox={viewBox(viewOf(plan))} role="img" aria-label="Who sits where">
        <Sections plan={plan} />
        {joined.map(({ party, tables: ids }) => (
          <Tie key={party.party} points={ids.flatMap((id) => middles.get(id) ?? [])} />
        ))}
        {plan.tables.map((placed) => {
          const { state, caption, taken } = looks.get(placed.table.id) ?? FREE;
          const { x, y } = middleOf(placed.footprint);
          return (
            <g key={placed.table.id} class={`table ${state}`} transform={`translate(${x} ${y})`}>
              <TableDrawing placed={placed} caption={caption} taken={taken} />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
