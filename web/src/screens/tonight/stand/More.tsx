// What a host needs only now and then: the rehearsal's clock, the sheet, files and closing.
import type { VNode } from "preact";

import { plainFault } from "../../../engine/faults";
import { roomOf } from "../../../engine/stand";
import { RunningStudy } from "../../../engine/study";
import type { Diagnostic, Download, View } from "../../../generated/types";
import { minuteAt, serviceOf } from "../../../state/clock";
import type { Live } from "../../../state/hosting";
import { closeService, discardService, live, minute, setRehearsal } from "../../../state/live";
import { addressOf } from "../../../state/route";
import { Button, LinkButton } from "../../../ui/Button";
import { ClockField } from "../../../ui/ClockField";
import { ConfirmButton } from "../../../ui/ConfirmButton";
import { Segments } from "../../../ui/Field";
import { NotStored } from "../../../ui/NotStored";
import { SlowButton } from "../../../ui/SaveButton";
import { fileNameFor, print, save, saveFile } from "../../../ui/saving";
import { counted } from "../../../ui/words";
import { asked, show, showAfresh } from "./showing";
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
  showAfresh();
  if (log) saveFile(log);
}

function closingQuestion({ waiting, to_come }: View): string {
  const late = to_come.filter(({ is_late }) => is_late).length;
  return [
    late > 0 && `${counted(late, "late booking")} will be logged as not having come.`,
    waiting.length > 0 &&
      `${counted(waiting.length, "waiting party", "waiting parties")} will be logged as having left.`,
    "The log is saved, and the open books, the names and the notes are erased.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function More({ now }: { now: View }): VNode | null {
  const service = live.value;
  if (!service) return null;
  return (
    <SidePanel title={service.rehearsal ? "This rehearsal" : "This service"}>
      {now.is_over && (
        <p role="status">
          This is the service of {service.journal.date}. Close it, and then start today's.
        </p>
      )}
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
      {!service.rehearsal && service.journal.taps.length > 0 && (
        <ConfirmButton question={closingQuestion(now)} onConfirm={close}>
          Close the service
        </ConfirmButton>
      )}
      <ConfirmButton
        question="Nothing of it is kept, and it leaves no log."
        onConfirm={discardService}
      >
        {service.rehearsal ? "End the rehearsal" : "Discard the service"}
      </ConfirmButton>
      <NotStored>
        <b>A reload keeps the service, but not its names and notes.</b>
      </NotStored>
    </SidePanel>
  );
}
