// The floor at one minute of an evening.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import type { FloorPlan, FloorTable } from "../../generated/types";
import { Sections, TableDrawing, Tie } from "../room/Furniture";
import { middleOf, viewBox, viewOf } from "../room/geometry";
import { useScale } from "../room/useScale";
import type { Moment, Occupant } from "./moment";

interface Look {
  state: Occupant["state"] | "free" | "closed";
  caption: string;
  taken: number[];
  kept?: number[];
}

const FREE: Look = { state: "free", caption: "", taken: [] };
/** Later ones are drawn over earlier ones: a table may be held while its guests still sit. */
const STATES: Occupant["state"][] = ["held", "clearing", "seated"];

/** Events name each seat of a shared table by itself, as in `Bar:3`. */
function markSeat(looks: Map<string, Look>, name: string, state: Occupant["state"]): void {
  const cut = name.lastIndexOf(":");
  const [counter, seat] = [name.slice(0, cut), Number(name.slice(cut + 1)) - 1];
  const before = looks.get(counter);
  const taken = [...(before?.taken ?? []), ...(state === "seated" ? [seat] : [])];
  const kept = [...(before?.kept ?? []), ...(state === "seated" ? [] : [seat])];
  looks.set(counter, { ...FREE, taken, kept, caption: `${taken.length} seated` });
}

function looksOf(
  tables: FloorTable[],
  { occupants, reasons }: Moment,
  minute: number,
): Map<string, Look> {
  const seatsAt = new Map(tables.map((table) => [table.id, table.seats]));
  const looks = new Map<string, Look>();
  for (const { id, closed, blocked } of tables) {
    const keptFor = reasons?.kept[id];
    if (keptFor) looks.set(id, { ...FREE, caption: `for ${keptFor}` });
    const isBlocked = blocked.some(({ start, end }) => start <= minute && minute < end);
    if (closed || isBlocked) looks.set(id, { state: "closed", caption: "closed", taken: [] });
  }
  const inOrder = STATES.flatMap((state) => occupants.filter((one) => one.state === state));
  for (const { party, state, tables: names } of inOrder) {
    const caption = state === "seated" ? `for ${party.size}` : state;
    let unplaced = state === "seated" ? party.size : 0;
    for (const name of names) {
      const seats = seatsAt.get(name);
      if (seats === undefined) {
        markSeat(looks, name, state);
        continue;
      }
      const guests = Math.min(unplaced, seats);
      unplaced -= guests;
      looks.set(name, { state, caption, taken: Array.from({ length: guests }, (_, seat) => seat) });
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
  const drawing = useRef<SVGSVGElement>(null);
  const scale = useScale(drawing, viewOf(plan));
  const looks = looksOf(tables, moment, minute);
  const middles = new Map(
    plan.tables.map(({ table, footprint }) => [table.id, middleOf(footprint)]),
  );
  const joined = moment.occupants.filter((one) => one.state === "seated" && one.tables.length > 1);
  return (
    <div class="canvas">
      <svg
        ref={drawing}
        class="room live"
        viewBox={viewBox(viewOf(plan))}
        role="img"
        aria-label="Who sits where"
      >
        <Sections plan={plan} />
        {joined.map(({ party, tables: ids }) => (
          <Tie key={party.party} points={ids.flatMap((id) => middles.get(id) ?? [])} />
        ))}
        {plan.tables.map((placed) => {
          const { state, ...look } = looks.get(placed.table.id) ?? FREE;
          const { x, y } = middleOf(placed.footprint);
          return (
            <g key={placed.table.id} class={`table ${state}`} transform={`translate(${x} ${y})`}>
              <TableDrawing placed={placed} {...look} scale={scale} />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
