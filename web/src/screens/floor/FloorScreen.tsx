import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { PlacedTable } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { Button, LinkButton } from "../../ui/Button";
import { Tick } from "../../ui/Field";
import { Screen } from "../../ui/Layout";
import { LiveFigures } from "../results/LiveFigures";
import { around, boxOf, overlap, viewOf } from "../room/geometry";
import { Canvas } from "./Canvas";
import { addTable } from "./editing";
import { Inspector } from "./Inspector";

const NEW_FURNITURE = [
  { title: "Table for 2", kind: "table", seats: 2 },
  { title: "Table for 4", kind: "table", seats: 4 },
  { title: "Booth", kind: "booth", seats: 4 },
  { title: "Counter", kind: "counter", seats: 6 },
];
const ZOOM_STEP = 1.5;
const CLOSEST_ZOOM = 8;

/** One table could hide another. */
function Overlap({ tables }: { tables: PlacedTable[] }): VNode | null {
  for (const [position, { table, footprint }] of tables.entries()) {
    const under = tables.slice(0, position).find((other) => overlap(footprint, other.footprint));
    if (under) {
      return (
        <p class="hint" role="status">
          Table {table.id} stands on table {under.table.id}. Both still count.
        </p>
      );
    }
  }
  return null;
}

export function FloorScreen(): VNode {
  const { plan } = restaurant.value;
  const [zoom, setZoom] = useState({ factor: 1 });
  const [isPickingSeveral, setIsPickingSeveral] = useState(false);
  // The view only grows until it is fitted again, so that the room keeps still under the hand.
  const view = useRef(viewOf(plan));
  view.current = around([view.current, ...plan.sections.map(({ footprint }) => boxOf(footprint))]);
  const zoomBy = (step: number): void =>
    setZoom({ factor: Math.min(Math.max(zoom.factor * step, 1), CLOSEST_ZOOM) });
  const fit = (): void => {
    view.current = viewOf(plan);
    setZoom({ factor: 1 });
  };
  const add = (kind: string, seats: number): void => {
    addTable(kind, seats);
    view.current = viewOf(restaurant.value.plan);
    setZoom({ factor: 1 });
  };
  return (
    <Screen
      title="Floor"
      next={<LinkButton href={addressOf("plan", "compare")}>Compare with today</LinkButton>}
    >
      <div class="with-side">
        <div class="stack tight">
          <div class="row" role="group" aria-label="Add">
            {NEW_FURNITURE.map(({ title, kind, seats }) => (
              <Button key={title} icon="plus" onClick={() => add(kind, seats)}>
                {title}
              </Button>
            ))}
          </div>
          <Canvas view={view.current} zoom={zoom.factor} isPickingSeveral={isPickingSeveral} />
          <Overlap tables={plan.tables} />
          <div class="row">
            <div class="grow">
              <Tick
                label="Pick several tables"
                isOn={isPickingSeveral}
                onCommit={(isOn) => setIsPickingSeveral(isOn)}
              />
            </div>
            <Button
              icon="minus"
              label="Zoom out"
              disabled={zoom.factor === 1}
              onClick={() => zoomBy(1 / ZOOM_STEP)}
            />
            <Button icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
            <Button onClick={fit}>Fit the room</Button>
          </div>
        </div>
        <Inspector />
      </div>
      <LiveFigures />
    </Screen>
  );
}
