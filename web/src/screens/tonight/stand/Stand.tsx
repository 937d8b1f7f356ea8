// The host's stand: the floor, the lists at its side, and the quotes above.
import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";

import type { View } from "../../../generated/types";
import { live } from "../../../state/live";
import { openingFaults } from "../../../state/opening";
import { addressOf } from "../../../state/route";
import { troubles } from "../../../state/saved";
import { opened } from "../../../state/shelf";
import { Button, LinkButton } from "../../../ui/Button";
import { Faults, Notice } from "../../../ui/Notice";
import { save } from "../../../ui/saving";
import { useStudy } from "../../../ui/TaskView";
import { Choosing } from "./Choosing";
import { Lists } from "./Lists";
import { More, saveRoom } from "./More";
import { Phone, Reseating } from "./Rebooking";
import { asked, faults, quoting, show, showAfresh, side, undo, view } from "./showing";
import { LargeWalkIn, WalkIns } from "./Sizes";
import { Tables } from "./Tables";
import { TopBar } from "./TopBar";

/** A second tap so soon and so near is a bounce, and would hit whatever the first has brought there. */
const BOUNCE = { millis: 350, pixels: 24 };

function useBounceGuard(): (event: MouseEvent) => void {
  const last = useRef({ time: -Infinity, x: 0, y: 0 });
  return (event) => {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const isByKey = event.detail === 0;
    if (isByKey || !(event.target as Element).closest("button")) return;
    const isBounce =
      time - last.current.time < BOUNCE.millis &&
      Math.hypot(x - last.current.x, y - last.current.y) < BOUNCE.pixels;
    if (isBounce) event.stopPropagation();
    else last.current = { time, x, y };
  };
}

/** A browser drops the lock whenever the page is hidden. */
function useWakeLock(): void {
  useEffect(() => {
    if (!("wakeLock" in navigator)) return;
    let lock: Promise<WakeLockSentinel | null> | undefined;
    const ask = (): void => {
      if (!document.hidden) lock = navigator.wakeLock.request().catch(() => null);
    };
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => {
      document.removeEventListener("visibilitychange", ask);
      void lock?.then((held) => held?.release());
    };
  }, []);
}

function Alerts(): VNode {
  const all = [...openingFaults.value, ...faults.value];
  const dismiss = (): void => {
    openingFaults.value = faults.value = [];
  };
  return (
    <div class="stand-alerts">
      {[opened.value.hosting, opened.value.card].some(({ key }) => troubles.value.has(key)) && (
        <Notice tone="error">
          <div class="row spread">
            <p>
              <b>This browser is not saving the service.</b> You can go on, but do not reload or
              close this page.
            </p>
            <Button icon="keep" onClick={saveRoom}>
              Save the room
            </Button>
          </div>
        </Notice>
      )}
      {all.length > 0 && (
        <div class="dismissible">
          <Faults
            tone={all.some(({ severity }) => severity === "error") ? "error" : "warning"}
            faults={all}
          />
          <Button onClick={dismiss}>OK</Button>
        </div>
      )}
    </div>
  );
}

function Side({ now }: { now: View }): VNode {
  switch (now.is_over ? "more" : side.value?.on) {
    case "phone":
      return <Phone now={now} />;
    case "reseating":
      return <Reseating />;
    case "more":
      return <More now={now} />;
    case "large":
      return <LargeWalkIn />;
    default:
      return now.choices ? <Choosing now={now} choices={now.choices} /> : <Lists now={now} />;
  }
}

/** A fault in drawing the stand leaves the service stored, and a way on. */
export function Stand(): VNode {
  const boundary = useErrorBoundary();
  if (!boundary[0]) return <Service />;
  const after = (work: () => void) => (): void => {
    work();
    boundary[1]();
  };
  return (
    <main class="stack">
      <h1>The stand could not be shown</h1>
      <div class="row">
        <Button onClick={after(showAfresh)}>Try again</Button>
        <Button onClick={after(undo)}>Undo the last step</Button>
        <Button onClick={() => save("service.json", JSON.stringify(live.value))}>
          Save the service as a file
        </Button>
        <LinkButton href={addressOf("start")}>Other screens</LinkButton>
      </div>
    </main>
  );
}

function Service(): VNode | null {
  const now = view.value;
  useStudy(quoting, now?.shut === null ? asked({ for: "quotes" }) : null);
  useWakeLock();
  const guard = useBounceGuard();
  if (!now || !live.value) return null;
  return (
    <main
      class="stand"
      onClickCapture={guard}
      onKeyDown={({ key }) => key === "Escape" && show(null)}
    >
      <h1 class="unseen" tabIndex={-1}>
        The host's stand
      </h1>
      <TopBar now={now} isRehearsal={live.value.rehearsal !== null} />
      <Alerts />
      <Tables now={now} scenario={live.value.journal.scenario} />
      <WalkIns />
      <div class="stand-side">
        <Side now={now} />
      </div>
    </main>
  );
}
