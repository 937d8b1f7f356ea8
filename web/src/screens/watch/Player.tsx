// Plays, pauses and scrubs one evening.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { FloorPlan, Night, NightTotals } from "../../generated/types";
import { Button } from "../../ui/Button";
import { clock } from "../../ui/clock";
import { Menu } from "../../ui/Menu";
import { counted } from "../../ui/words";
import { Door } from "./Door";
import { LiveRoom } from "./LiveRoom";
import { lastMinuteOf, momentOf } from "./moment";

/** In minutes of the evening to a second. */
const SPEEDS = [
  { value: "3", title: "Slow" },
  { value: "10", title: "Steady" },
  { value: "30", title: "Fast" },
];
/** After a longer gap, as when the tab was hidden, the evening goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/** Calls `onMinutes` with the whole minutes that have passed, while `speed` is above 0. */
function useTicks(speed: number, onMinutes: (change: (minute: number) => number) => void): void {
  useEffect(() => {
    if (speed === 0) return;
    let before = performance.now();
    let owed = 0;
    let frame = requestAnimationFrame(function tick(now) {
      owed += speed * Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME_SECONDS);
      before = now;
      const passed = Math.floor(owed);
      owed -= passed;
      if (passed > 0) onMinutes((minute) => minute + passed);
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [speed, onMinutes]);
}

function summaryOf({ covers, unserved, longest_wait, declined }: NightTotals): string {
  return [
    `This night ends with ${counted(covers, "cover")}.`,
    `${counted(unserved, "party leaves", "parties leave")} unserved, and the longest wait is ${Math.round(longest_wait)} min.`,
    declined > 0 ? `The book had no room for ${counted(declined, "request")}.` : "",
  ].join(" ");
}

interface PlayerProps {
  night: Night;
  plan: FloorPlan;
  opens: string;
}

export function Player({ night, plan, opens }: PlayerProps): VNode {
  const end = lastMinuteOf(night);
  const [reached, setReached] = useState(0);
  const [isRunning, setIsRunning] = useState(!matchMedia("(prefers-reduced-motion)").matches);
  const [speed, setSpeed] = useState("10");
  const minute = Math.min(reached, end);
  const isPlaying = isRunning && minute < end;
  useTicks(isPlaying ? Number(speed) : 0, setReached);
  const moment = useMemo(() => momentOf(night, minute), [night, minute]);

  const playOrPause = (): void => {
    if (minute === end) setReached(0);
    setIsRunning(!isPlaying);
  };
  return (
    <>
      <div class="player">
        <Button look="primary" icon={isPlaying ? "pause" : "watch"} onClick={playOrPause}>
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <b class="clock">{clock(opens, minute)}</b>
        <input
          type="range"
          class="grow"
          aria-label="Time of the evening"
          aria-valuetext={clock(opens, minute)}
          max={end}
          value={minute}
          onInput={(event) => {
            setIsRunning(false);
            setReached(event.currentTarget.valueAsNumber);
          }}
        />
        <span class="covers">{counted(moment.covers, "cover")} so far</span>
        <Menu
          label="Speed"
          isLabelHidden
          value={speed}
          choices={SPEEDS}
          onCommit={(picked) => setSpeed(picked)}
        />
      </div>
      <div class="with-side">
        <div class="stack tight">
          <LiveRoom plan={plan} tables={night.tables} moment={moment} minute={minute} />
          <p>{summaryOf(night.totals)}</p>
          <p class="hint">
            A filled chair is a guest, and a bar joins tables that are pushed together. A free table
            shows its next booking, or the size of party that a house rule may keep it for. An amber
            stool is held or being cleared.
          </p>
        </div>
        <Door moment={moment} minute={minute} opens={opens} />
      </div>
    </>
  );
}
