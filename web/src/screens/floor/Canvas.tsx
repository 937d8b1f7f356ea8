// The room, where tables are picked up and put down.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import type { FloorPlan, Link, PlacedTable } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { counted, toggled } from "../../ui/words";
import { Band, Sections, TableDrawing, Tie } from "../room/Furniture";
import { type Box, boxOf, middleOf, PER_METRE, type Point, viewBox } from "../room/geometry";
import { useScale } from "../room/useScale";
import { addSeats, idsOf, moveSelected, removeSelected, select, selected } from "./editing";
import { useDrag } from "./useDrag";

/** How far the handle is dragged for one more seat. */
const METRES_A_SEAT = 0.3;
const HANDLE_PIXELS = 36;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function seatsFor(by: Point): number {
  return Math.round(by.x / METRES_A_SEAT);
}

/** What a key does to the selected tables. */
function actionOfKey({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const arrow = ARROWS[key];
  const step = shiftKey ? 1 : 0.1;
  if (arrow) return () => moveSelected({ x: arrow.x * step, y: arrow.y * step });
  if (key === "+" || key === "=") return () => addSeats(1);
  if (key === "-") return () => addSeats(-1);
  if (key === "Delete" || key === "Backspace") return removeSelected;
  if (key === "Escape") return () => select([]);
  return undefined;
}

/** A field that is being typed in must commit to its own table before another is selected. */
function leaveField(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

/** The links that are, or are part of, a join of three or more. */
function longJoins({ links, tables }: FloorPlan): Link[] {
  const inLongRows = idsOf(tables.filter(({ table }) => table.join_max > 2));
  return links.filter(
    (link) => link.tables.length > 2 || link.tables.every((id) => inLongRows.includes(id)),
  );
}

function Grid({ view }: { view: Box }): VNode {
  const reach = Math.max(view.width, view.height);
  return (
    <>
      <pattern id="metres" width={50} height={50} patternUnits="userSpaceOnUse">
        <circle class="grid-dot" cx={2} cy={2} r={2} />
      </pattern>
      <rect
        fill="url(#metres)"
        x={view.x - reach}
        y={view.y - reach}
        width={3 * reach}
        height={3 * reach}
      />
    </>
  );
}

interface CanvasProps {
  view: Box;
  zoom: number;
  /** Whether a tap adds to the selection, as a click with Shift does. */
  isPickingSeveral: boolean;
}

export function Canvas({ view, zoom, isPickingSeveral }: CanvasProps): VNode {
  const { plan } = restaurant.value;
  const drawing = useRef<SVGSVGElement>(null);
  const { drag, begin } = useDrag(drawing);
  // A drag that ends on another table is a click on the room too.
  const isOnBackground = useRef(false);
  const scale = useScale(drawing, view);
  const chosen = idsOf(selected.value);
  const only = selected.value.length === 1 ? selected.value[0] : undefined;

  const middles = new Map<string, Point>();
  for (const { table, footprint } of plan.tables) {
    const { x, y } = middleOf(footprint);
    const by = drag?.purpose === "move" && chosen.includes(table.id) ? drag.by : { x: 0, y: 0 };
    middles.set(table.id, { x: x + by.x * PER_METRE, y: y + by.y * PER_METRE });
  }
  const translation = (id: string): string =>
    `translate(${middles.get(id)?.x ?? 0} ${middles.get(id)?.y ?? 0})`;

  const onPress = (event: PointerEvent, id: string): void => {
    if (event.button !== 0) return;
    leaveField();
    const before = idsOf(selected.value);
    const wasChosen = before.includes(id);
    const isAdding = isPickingSeveral || event.shiftKey || event.ctrlKey || event.metaKey;
    if (!wasChosen) select(isAdding ? [...before, id] : [id]);
    const onClick = (): void => select(isAdding ? toggled(before, id, !wasChosen) : [id]);
    begin(event, "move", { onDrop: moveSelected, onClick });
  };

  const onKey = (event: KeyboardEvent, id: string): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isChosen = chosen.includes(id);
    const action = actionOfKey(event);
    if (event.key === "Enter" || event.key === " ") {
      select(isPickingSeveral || event.shiftKey ? toggled(chosen, id, !isChosen) : [id]);
    } else if (action) {
      if (!isChosen) select([id]);
      action();
    } else {
      return;
    }
    event.preventDefault();
  };

  const captionOf = ({ table }: PlacedTable): string => {
    const more = drag?.purpose === "resize" && chosen.includes(table.id) ? seatsFor(drag.by) : 0;
    return table.closed ? "closed" : counted(Math.max(1, table.seats + more), "seat");
  };

  return (
    <div class="canvas">
      <svg
        ref={drawing}
        class="room editable"
        viewBox={viewBox(view)}
        style={{ width: `${100 * zoom}%`, height: `${100 * zoom}%` }}
        role="group"
        aria-label="Your floor"
        onPointerDown={({ target }) =>
          (isOnBackground.current = !(target as Element).closest(".table, .handle"))
        }
        onClick={() => isOnBackground.current && select([])}
      >
        <Grid view={view} />
        <Sections plan={plan} />
        {longJoins(plan).map(({ tables }) => (
          <Band key={tables.join()} points={tables.flatMap((id) => middles.get(id) ?? [])} />
        ))}
        {plan.links.map(({ tables }) => (
          <Tie key={tables.join()} points={tables.flatMap((id) => middles.get(id) ?? [])} />
        ))}
        {plan.tables.map((placed) => {
          const { id, seats, closed } = placed.table;
          return (
            <g
              key={id}
              class={closed ? "table closed" : "table"}
              transform={translation(id)}
              role="button"
              tabindex={0}
              aria-label={`Table ${id}, ${counted(seats, "seat")}`}
              aria-pressed={chosen.includes(id)}
              onPointerDown={(event) => onPress(event, id)}
              onKeyDown={(event) => onKey(event, id)}
              onTouchStart={(event) => event.preventDefault()}
            >
              <TableDrawing placed={placed} caption={captionOf(placed)} scale={scale} />
            </g>
          );
        })}
        {only && (
          <g
            class="handle"
            transform={translation(only.table.id)}
            onPointerDown={(event) =>
              begin(event, "resize", { onDrop: (by) => addSeats(seatsFor(by)) })
            }
            onTouchStart={(event) => event.preventDefault()}
          >
            <title>Drag sideways for more or fewer seats</title>
            <Handle
              x={boxOf(only.footprint).width / 2 + 14 / scale}
              size={HANDLE_PIXELS / scale}
              draggedBy={drag?.purpose === "resize" ? drag.by.x * PER_METRE : 0}
            />
          </g>
        )}
      </svg>
    </div>
  );
}

function Handle({ x, size, draggedBy }: { x: number; size: number; draggedBy: number }): VNode {
  return (
    <g transform={`translate(${x + draggedBy} 0) scale(${size / 38})`}>
      <circle r={19} />
      <path d="M-4-7l-7 7 7 7M4-7l7 7-7 7" />
    </g>
  );
}
