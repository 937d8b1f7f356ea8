// Tapping the size of a party.
import type { VNode } from "preact";

import { Button } from "../../../ui/Button";
import { SidePanel } from "./SidePanel";
import { show, side } from "./showing";

interface SizesProps {
  from: number;
  to: number;
  /** What each button is called, before its size. */
  label: string;
  value?: number | null;
  onPick: (size: number) => void;
}

export function Sizes({ from, to, label, value, onPick }: SizesProps): VNode {
  return (
    <div class="sizes">
      {Array.from({ length: to - from + 1 }, (_, position) => from + position).map((size) => (
        <button
          key={size}
          type="button"
          aria-label={`${label} ${size}`}
          aria-pressed={size === value}
          onClick={() => onPick(size)}
        >
          {size}
        </button>
      ))}
    </div>
  );
}

const walkIn = (size: number): void => show({ on: "walk-in", size });

export function WalkIns(): VNode {
  const open = side.value;
  return (
    <div class="walk-ins">
      <b>Walk-in</b>
      <Sizes
        from={1}
        to={8}
        label="Walk-in of"
        value={open?.on === "walk-in" ? open.size : null}
        onPick={walkIn}
      />
      <Button onClick={() => show({ on: "large" })}>9+</Button>
      <Button look="primary" icon="phone" onClick={() => show({ on: "phone" })}>
        New booking
      </Button>
    </div>
  );
}

export function LargeWalkIn(): VNode {
  return (
    <SidePanel title="How many guests?">
      <Sizes from={9} to={38} label="Walk-in of" onPick={walkIn} />
    </SidePanel>
  );
}
