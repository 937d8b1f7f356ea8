import type { RefObject } from "preact";

import { useSize } from "../../ui/useSize";
import type { Box } from "./geometry";

/** The pixels that a centimetre of a drawing takes, so that its words and handles can keep their size. */
export function useScale(drawing: RefObject<SVGSVGElement | null>, view: Box): number {
  const size = useSize(drawing);
  return Math.min(size.width / view.width, size.height / view.height) || 1;
}
