// What a host needs only now and then: the rehearsal's clock, the sheet, files and closing.
import type { VNode } from "preact";

import { plainFault } from "../../../engine/faults";
import { roomOf } from "../../../engine/stand";
import { RunningStudy } from "../../../engine/study";
import type { Diagnostic, Download, View } from "../../../generated/types";
import { minuteAt, serviceOf } from "../../../state/clock";
import type { Live } from "../../../state/hosting";
import { closeService, live, minute, setRehearsal } from "../../../state/live";
import { addressOf } from "../../../state/route";
import { Button, LinkButton } from "../../../ui/Button";
import { ClockField } from "../../../ui/ClockField";
import { ConfirmButton } from "../../../ui/ConfirmButton";
import { Segments } from "../../../ui/Field";
import { NotStored } from "../../../ui/NotStored";
import { SlowButton } from "../../../ui/SaveButton";
import { fileNameFor, print, save, saveFile } from "../../../ui/saving";
import { counted } from "../../../ui/words";
import { asked, show } from "./showing";
import { SidePanel } from "./SidePanel";

const SPEEDS = [
  { value: "0", title: "Stop" },
  { value: "1", title: "Real" },
  { value: "10", title: "10×" },
  { value: "60", title: "60×" },
];

export function saveRoom(): void {
  if (live.value) save(fileNameFor("-room.csv"), roomOf(live.value.journal, minute.value));
}

async function ofTheSheet(download: Download): Promise<string> {
  const asking = asked({ for: "sheet" });
  if (!asking) return "";
  const study = await new RunningStudy(asking.request, []).finish();
  try {
    return (await study.files(download))[0]?.text ?? "";
  } finally {
    study.release();
  }
}

function RehearsalClock({ now, service }: { now: View; service: Live }): VNode | null {
  const hours = serviceOf(service.journal);
  if (!service.rehearsal || !hours) return null;
  const set = (time: string): Diagnostic[] => {
    const last = [...service.journal.opening, ...service.journal.taps].at(-1)?.minute ?? -Infinity;
    if (minuteAt(time, hours) < last)
      return [plainFault("the clock cannot go back before the last step")];
    setRehearsal({ minute: minuteAt(time, hours) });
    return [];
  };
  return (
    <>
      <div class="row bottom">
        <div class="short">
          <ClockField label="The time now" hours={hours} value={now.clock} onCommit={set} />
        </div>
        <Button onClick={() => setRehearsal({ minute: now.minute + 15 })}>15 minutes on</Button>
      </div>
      <Segments
        label="Speed of the clock"
        value={String(service.rehearsal.speed)}
        choices={SPEEDS}
        onPick={(speed) => setRehearsal({ speed: Number(speed) })}
      />
    </>
  );
}

function close(): void {
  const log = closeService();
  show(null);
  if (log) saveFile(log);
}

function closingQuestion({ waiting, to_come, seated }: View): string {
  const open = waiting.length + to_come.length + seated.length;
  const still =
    open > 0 ? `${counted(open, "party is", "parties are")} still here or to come. ` : "";
  return `${still}The log is saved, and the book, the names and the notes are erased.`;
}

export function More({ now }: { now: View }): VNode | null {
  const service = live.value;
  if (!service) return null;
  return (
    <SidePanel title={service.rehearsal ? "This rehearsal" : "This service"}>
      <RehearsalClock now={now} service={service} />
      <Button onClick={() => show({ on: "reseating" })}>Re-seat with the fewest moves</Button>
      <SlowButton icon="print" work={async () => print(await ofTheSheet("report"))}>
        Print the host's sheet
      </SlowButton>
      <SlowButton
        icon="keep"
        work={async () => save(fileNameFor("-book.csv"), await ofTheSheet("book"))}
      >
        Save the book
      </SlowButton>
      <Button icon="keep" onClick={saveRoom}>
        Save the room
      </Button>
      <LinkButton href={addressOf("start")}>Other screens, while this goes on</LinkButton>
      <ConfirmButton
        question={service.rehearsal ? "Nothing of it is kept." : closingQuestion(now)}
        onConfirm={close}
      >
        {service.rehearsal ? "End the rehearsal" : "Close the service"}
      </ConfirmButton>
      <NotStored>
        <b>A reload keeps the service, but not its names and notes.</b>
      </NotStored>
    </SidePanel>
  );
}
