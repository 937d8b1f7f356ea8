// A caller's booking, and new tables for the bookings that need them.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { StandQuestion, View } from "../../../generated/types";
import { Button } from "../../../ui/Button";
import { Menu } from "../../../ui/Menu";
import { Faults } from "../../../ui/Notice";
import { useStudy } from "../../../ui/TaskView";
import { asked, call, NO_CALL, rebooking } from "./showing";
import { ChoiceButton, GuestFields, SidePanel } from "./SidePanel";
import { Sizes } from "./Sizes";

/** A search may outlast a minute of a rehearsal, so the clock does not restart it. Each tap is checked anyway. */
function Answer({ question }: { question: StandQuestion }): VNode {
  const [asking] = useState(() => asked(question));
  useStudy(rebooking, asking);
  const answer =
    asking && rebooking.wasAsked(asking) ? rebooking.settled?.answer.stand?.rebooking : null;
  return (
    <div class="stack tight" aria-busy={rebooking.isBusy}>
      <Faults faults={rebooking.faults.value} />
      <p class="rebooking" role="status">
        {answer?.answer ?? (rebooking.isBusy && "Looking…")}
      </p>
      {answer?.buttons.map((choice) => (
        <ChoiceButton key={choice.title} choice={choice} party={answer.party} isFirst />
      ))}
    </div>
  );
}

export function Phone({ now }: { now: View }): VNode {
  const { size, at, guest } = call.value;
  const change = (changes: Partial<typeof NO_CALL>): void => {
    call.value = { ...call.value, ...changes };
  };
  const [most, setMost] = useState(size && size > 10 ? 30 : 10);
  const slots = now.slots.map(({ minute, clock }) => ({ value: String(minute), title: clock }));
  const isAsked = size !== null && slots.some(({ value }) => value === at);
  return (
    <SidePanel title="New booking">
      {slots.length === 0 ? (
        <p>No time is left to book in this service.</p>
      ) : (
        <>
          <Menu
            label="Time"
            value={at}
            choices={[{ value: "", title: "Pick a time…" }, ...slots]}
            onCommit={(picked) => change({ at: picked })}
          />
          <Sizes
            from={1}
            to={most}
            label="Booking for"
            value={size}
            onPick={(picked) => change({ size: picked })}
          />
          <div class="row minor">
            {most === 10 && <Button onClick={() => setMost(30)}>Over 10 guests</Button>}
            {call.value !== NO_CALL && (
              <Button onClick={() => (call.value = NO_CALL)}>Start again</Button>
            )}
          </div>
          <GuestFields guest={guest} onChange={(typed) => change({ guest: typed })} />
          {isAsked && (
            <Answer key={`${size} ${at}`} question={{ for: "call", size, at: Number(at) }} />
          )}
        </>
      )}
    </SidePanel>
  );
}

export function Reseating(): VNode {
  return (
    <SidePanel title="Re-seat the bookings">
      <Answer question={{ for: "reseating" }} />
    </SidePanel>
  );
}
