// Dragging with a mouse, a pen or a finger.

import type { RefObject } from "preact";
import { useState } from "preact/hooks";

import { PER_METRE, type Point } from "../room/geometry";
import { snapped } from "./editing";

/** A press that strays less than so many pixels is a click. */
const SLACK = 5;

export interface Drag {
  purpose: "move" | "resize";
  /** In metres from where it began. */
  by: Point;
}

interface Ending {
  onDrop: (by: Point) => void;
  onClick?: () => void;
}

export interface Dragging {
  drag: Drag | null;
  begin: (press: PointerEvent, purpose: Drag["purpose"], ending: Ending) => void;
}

export function useDrag(drawing: RefObject<SVGSVGElement | null>): Dragging {
  const [drag, setDrag] = useState<Drag | null>(null);

  const begin: Dragging["begin"] = (press, purpose, { onDrop, onClick }) => {
    const pixelsInAMetre = (drawing.current?.getScreenCTM()?.a ?? 1) * PER_METRE;
    const listening = new AbortController();
    let by: Point | null = null;

    const follow = (event: PointerEvent): void => {
      if (event.pointerId !== press.pointerId) return;
      const across = event.clientX - press.clientX;
      const down = event.clientY - press.clientY;
      if (by || Math.hypot(across, down) > SLACK) {
        by = { x: snapped(across / pixelsInAMetre), y: snapped(down / pixelsInAMetre) };
      }
      if (event.type === "pointermove") {
        setDrag(by && { purpose, by });
        return;
      }
      listening.abort();
      setDrag(null);
      if (event.type === "pointercancel") return;
      if (by) onDrop(by);
      else onClick?.();
    };
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
      addEventListener(type, follow, { signal: listening.signal });
    }
  };
  return { drag, begin };
}
