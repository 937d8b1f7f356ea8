// The floor, as one button for each table. It is stretched to fill its place. If a table would then be too small to tap, all go in a grid.
import type { CSSProperties, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { described } from "../../../engine/scenarios";
import type { FloorPlan, TableNow, View } from "../../../generated/types";
import { type Size, useSize } from "../../../ui/useSize";
import { distinct, toggled } from "../../../ui/words";
import { around, type Box, boxOf } from "../../room/geometry";
import { picked, show, side, take } from "./showing";

/** In pixels. */
const SMALLEST = { width: 54, height: 50 };
/** Of the screen's height. */
const FLOOR_SHARE = 0.7;
const LARGEST = { width: 170, height: 170 };
/** In centimetres: a tile also takes the space of the chairs, as far as its neighbours leave it. */
const MOST_MARGIN = 60;

interface Layout {
  room: CSSProperties;
  least: Size;
  tiles: Map<string, CSSProperties>;
}

/** How far every box can grow sideways, and then up and down, before two meet. */
function grown(boxes: Box[]): Box[] {
  let all = boxes;
  for (const [along, length, across, breadth] of [
    ["x", "width", "y", "height"],
    ["y", "height", "x", "width"],
  ] as const) {
    const marginOf = (one: Box): number => {
      const facing = all.filter(
        (other) =>
          other !== one &&
          other[across] < one[across] + one[breadth] - 1 &&
          one[across] < other[across] + other[breadth] - 1,
      );
      const gaps = facing.map((other) =>
        Math.max(
          other[along] - one[along] - one[length],
          one[along] - other[along] - other[length],
        ),
      );
      return Math.max(Math.min(2 * MOST_MARGIN, ...gaps) / 2, 0);
    };
    all = all.map((box) => ({
      ...box,
      [along]: box[along] - marginOf(box),
      [length]: box[length] + 2 * marginOf(box),
    }));
  }
  return all;
}

function layoutOf({ tables }: FloorPlan): Layout {
  const boxes = grown(tables.map(({ footprint }) => boxOf(footprint)));
  const room = around(boxes);
  const narrowest = room.width / Math.min(...boxes.map(({ width }) => width));
  const lowest = room.height / Math.min(...boxes.map(({ height }) => height));
  const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  const tiles = boxes.map(({ x, y, width, height }, position): [string, CSSProperties] => [
    tables[position]?.table.id ?? "",
    {
      left: percent(x - room.x, room.width),
      top: percent(y - room.y, room.height),
      width: percent(width, room.width),
      height: percent(height, room.height),
    },
  ]);
  return {
    room: {
      maxWidth: `${LARGEST.width * narrowest}px`,
      minHeight: `${SMALLEST.height * lowest}px`,
      maxHeight: `${LARGEST.height * lowest}px`,
    },
    least: { width: SMALLEST.width * narrowest, height: SMALLEST.height * lowest },
    tiles: new Map(tiles),
  };
}

function Tile({ now, table, style }: { now: View; table: TableNow; style?: CSSProperties }): VNode {
  const { choices } = now;
  const open = side.value;
  const place = picked.value ? undefined : choices?.places.find(({ id }) => id === table.id);
  const isOwn =
    table.parties.includes(choices?.party ?? 0) || (open?.on === "table" && open.id === table.id);
  const isPicked = picked.value?.includes(table.id) ?? false;
  // After a tap on a table, a tap on another that is not offered is only a look at that one.
  const wantsTables = choices?.takes_tables && (picked.value !== null || open?.on !== "table");
  const tap = (): void => {
    if (place) take(place.choice, choices?.party);
    else if (wantsTables && (table.has_room || (picked.value && isOwn)))
      picked.value = toggled(picked.value ?? [], table.id, !isPicked);
    else show(isOwn ? null : { on: "table", id: table.id });
  };
  const words = [
    `Table ${table.id}`,
    table.state,
    table.caption,
    table.stay,
    table.booked && `booked for ${table.booked}`,
    place?.choice.title,
  ];
  return (
    <button
      type="button"
      class={`tile ${table.state} ${place ? "offered" : ""}`}
      style={style}
      aria-label={distinct(words.filter(Boolean)).join(", ")}
      aria-pressed={picked.value ? isPicked : isOwn}
      onClick={tap}
    >
      <b>{table.id}</b> <span class="caption">{table.caption}</span>{" "}
      {table.stay && <span>{table.stay}</span>}{" "}
      {table.is_closed && table.state !== "closed" && <span class="booked">closed</span>}
      {table.booked && <span class="booked">{table.booked}</span>}
    </button>
  );
}

export function Tables({ now, scenario }: { now: View; scenario: string }): VNode {
  const { room, least, tiles } = useMemo(() => layoutOf(described(scenario).plan), [scenario]);
  const floor = useRef<HTMLElement>(null);
  const size = useSize(floor);
  // A tablet's keyboard lowers the floor, and must not rearrange it.
  const fits = size.width >= least.width && screen.availHeight * FLOOR_SHARE >= least.height;
  return (
    <section ref={floor} class="stand-floor" aria-label="The floor">
      <div class={fits ? "as-drawn" : "as-grid"} style={fits ? room : undefined}>
        {now.tables.map((table) => (
          <Tile
            key={table.id}
            now={now}
            table={table}
            style={fits ? tiles.get(table.id) : undefined}
          />
        ))}
      </div>
    </section>
  );
}
