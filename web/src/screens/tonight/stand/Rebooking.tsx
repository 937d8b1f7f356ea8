// A caller's booking, and new tables for the bookings that need them.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { isSame } from "../../../engine/same";
import type { StandQuestion, View } from "../../../generated/types";
import { Button } from "../../../ui/Button";
import { Menu } from "../../../ui/Menu";
import { Faults } from "../../../ui/Notice";
import { useStudy } from "../../../ui/TaskView";
import { asked, newcomer, rebooking } from "./showing";
import { ChoiceButton, GuestFields, SidePanel } from "./SidePanel";
import { Sizes } from "./Sizes";

/** An answer to another question is never shown. Each tap is checked, so one that is a minute old may stay. */
function Answer({ question }: { question: StandQuestion | null }): VNode | null {
  useStudy(rebooking, question && asked(question));
  const last = rebooking.study.value?.request.question;
  const isOfThis = last?.study === "stand" && isSame(last.question, question);
  const answer = isOfThis ? rebooking.answer?.stand?.rebooking : null;
  useEffect(() => () => rebooking.clear(), []);
  if (!question) return null;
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
  const [size, setSize] = useState<number | null>(null);
  const [most, setMost] = useState(10);
  const [at, setAt] = useState("");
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
            onCommit={(picked) => setAt(picked)}
          />
          <Sizes from={1} to={most} label="Booking for" value={size} onPick={setSize} />
          {most === 10 && (
            <div class="row minor">
              <Button onClick={() => setMost(30)}>More than 10 guests</Button>
            </div>
          )}
          <GuestFields guest={newcomer.value} onChange={(typed) => (newcomer.value = typed)} />
          <Answer question={isAsked ? { for: "call", size, at: Number(at) } : null} />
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
