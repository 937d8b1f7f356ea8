// The parts of a room, as both the editor and the playback draw them.

import type { VNode } from "preact";

import type { FloorPlan, PlacedTable } from "../../generated/types";
import { boxOf, chairsOf, type Point } from "./geometry";

const CHAIR_RADIUS = 13;
/** Roughly what a character of a table's name takes at full size. */
const CHARACTER_WIDTH = 17;
const NAME_SIZE = 28;

export function Sections({ plan }: { plan: FloorPlan }): VNode {
  return (
    <g class="sections">
      {plan.sections.map(({ name, footprint }) => {
        const box = boxOf(footprint);
        return (
          <g key={name}>
            <rect {...box} rx={16} />
            {plan.sections.length > 1 && (
              <text x={box.x + 6} y={box.y - 12}>
                {name}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

export function Tie({ points }: { points: Point[] }): VNode {
  return <polyline class="tie" points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />;
}

interface TableProps {
  placed: PlacedTable;
  /** A word or two under its name. */
  caption: string;
  /** The positions of the chairs that have a guest, from 0. */
  taken?: number[];
}

/** Around its own middle. */
export function TableDrawing({ placed, caption, taken = [] }: TableProps): VNode {
  const { width, height } = boxOf(placed.footprint);
  const { id, kind } = placed.table;
  const isRound = placed.shape === "round";
  const isBooth = kind.toLowerCase() === "booth" && !isRound && !placed.is_counter;
  const nameSize = NAME_SIZE * Math.min(1, (width - 8) / (id.length * CHARACTER_WIDTH));
  return (
    <>
      {isBooth &&
        [-height / 2 - 40, height / 2 + 4].map((y) => (
          <rect key={y} class="bench" x={-width / 2} y={y} width={width} height={36} rx={8} />
        ))}
      {chairsOf(placed).map(({ x, y }, chair) => (
        <circle
          key={chair}
          class={taken.includes(chair) ? "chair taken" : "chair"}
          cx={x}
          cy={y}
          r={CHAIR_RADIUS}
        />
      ))}
      <rect
        class="top"
        x={-width / 2}
        y={-height / 2}
        width={width}
        height={height}
        rx={isRound ? width / 2 : 8}
      />
      <text class="name" y={caption ? -2 : 10} font-size={nameSize}>
        {id}
      </text>
      <text class="caption" y={21}>
        {caption}
      </text>
    </>
  );
}
