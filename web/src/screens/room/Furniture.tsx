// The parts of a room, as both the editor and the playback draw them.

import type { VNode } from "preact";

import type { FloorPlan, PlacedTable } from "../../generated/types";
import { boxOf, chairsOf, type Point } from "./geometry";

const CHAIR_RADIUS = 13;
/** Roughly what a character of a table's name takes at full size. */
const CHARACTER_WIDTH = 17;
const NAME_SIZE = 28;
const CAPTION_SIZE = 18;
/** In pixels. */
const SMALLEST_TEXT = 11;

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
  /** Those that are held, or being cleared. */
  kept?: number[];
  /** Pixels to a centimetre. */
  scale: number;
}

/** Around its own middle. */
export function TableDrawing({ placed, caption, taken = [], kept = [], scale }: TableProps): VNode {
  const { width, height } = boxOf(placed.footprint);
  const { id, kind } = placed.table;
  const isRound = placed.shape === "round";
  const isBooth = kind.toLowerCase() === "booth" && !isRound && !placed.is_counter;
  const legible = SMALLEST_TEXT / scale;
  const nameSize = Math.max(
    NAME_SIZE * Math.min(1, (width - 8) / (id.length * CHARACTER_WIDTH)),
    legible,
  );
  const captionSize = Math.max(CAPTION_SIZE, legible);
  // Where the table is too small for its caption, that goes below the chairs.
  const isInside = nameSize + captionSize < height && 0.52 * caption.length * captionSize < width;
  return (
    <>
      {isBooth &&
        [-height / 2 - 40, height / 2 + 4].map((y) => (
          <rect key={y} class="bench" x={-width / 2} y={y} width={width} height={36} rx={8} />
        ))}
      {chairsOf(placed).map(({ x, y }, chair) => (
        <circle
          key={chair}
          class={
            taken.includes(chair) ? "chair taken" : kept.includes(chair) ? "chair kept" : "chair"
          }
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
      <text class="name" y={caption && isInside ? -2 : 0.35 * nameSize} font-size={nameSize}>
        {id}
      </text>
      <text
        class={isInside ? "caption" : "caption below"}
        y={isInside ? captionSize + 2 : height / 2 + 30 + 0.7 * captionSize}
        font-size={captionSize}
      >
        {isInside ? caption : caption.replace(/^for | seats?$/, "")}
      </text>
    </>
  );
}

/** Marks three or more tables that can all be pushed together. */
export function Band({ points }: { points: Point[] }): VNode {
  return <polyline class="band" points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />;
}
