// What to tell a walk-in, with the room as it is.

import { computed } from "@preact/signals";
import type { VNode } from "preact";

import { RunningStudy } from "../../engine/study";
import type { Attendee } from "../../generated/types";
import type { Present } from "../../state/belongings";
import { PLAIN_READING, textFile } from "../../state/files";
import { book, possibleServices, tonight, typedTime, updateTonight } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { FilePicker } from "../../ui/FilePicker";
import { Folded, Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { NotStored } from "../../ui/NotStored";
import { Blocks, Headline } from "../../ui/Report";
import { SlowButton } from "../../ui/SaveButton";
import { MaybeOutdated, TaskStatus, useStudy } from "../../ui/TaskView";
import { Reader, type Source, useReader } from "../reading/Reader";
import { Corrections, ReadingEditor } from "../reading/ReadingEditor";
import { readingRemedies } from "../reading/remedies";
import { withShiftRemedy } from "./remedies";
import { RoomList } from "./RoomList";
import { quote, quoteOf, replayOf } from "./studies";
import { TimeNow } from "./TimeNow";

const reader = new Reader();

const typedRoom = computed(() => tonight.value.room);

/** As JSON on one line, where the reader counts a party's position as its line. */
const typedFile = computed(() => {
  const { length } = typedRoom.value;
  return textFile("The room", length > 0 ? JSON.stringify(typedRoom.value) : "time,size,status\n");
});

/** Until a time is given, the middle of the service. */
const now = computed(() => {
  const arrivals = possibleServices.value[0]?.arrivals ?? [];
  return typedTime.value ?? arrivals[Math.floor(arrivals.length / 2)]?.from ?? "";
});

function source(): Source {
  const { roomFile } = tonight.value;
  return {
    files: [roomFile?.file ?? typedFile.value],
    reading: roomFile?.reading ?? PLAIN_READING,
    onChange: (reading) => roomFile && updateTonight({ roomFile: { ...roomFile, reading } }),
  };
}

function presentOf({ status, time, size, tables }: Attendee): Present {
  return { status, time, size: String(size), tables: tables.join("+") };
}

/** Adds those who should be here now, and the bookings to come. */
async function copyFromBook(): Promise<void> {
  if (!book.value) return;
  const { request, files } = replayOf(book.value, now.value);
  const study = await new RunningStudy(request, files).finish();
  updateTonight({ room: study.answer.book?.present.map(presentOf) ?? [] });
}

function TypedRoom(): VNode {
  const { room } = tonight.value;
  const add = (): void => {
    const party: Present = { status: "waiting", time: now.value, size: "2", tables: "" };
    updateTonight({ room: [...room, party] });
  };
  return (
    <>
      <RoomList faults={[...quote.faults.value, ...(quote.settled?.answer.warnings ?? [])]} />
      <div class="row">
        <Button icon="plus" onClick={add}>
          Add a party
        </Button>
        {room.length > 0 && (
          <ConfirmButton question="Remove them all?" onConfirm={() => updateTonight({ room: [] })}>
            Empty the room
          </ConfirmButton>
        )}
        {room.length === 0 && book.value && (
          <SlowButton icon="check" work={copyFromBook}>
            Fill it from the book
          </SlowButton>
        )}
        <FilePicker>Open a file</FilePicker>
      </div>
    </>
  );
}

function RoomFromFile({ name }: { name: string }): VNode {
  useReader(reader, source());
  return (
    <>
      <div class="row spread">
        <b>{name}</b>
        <Button onClick={() => updateTonight({ roomFile: null })}>Close the file</Button>
      </div>
      <NotStored>
        <b>A reload will not keep this file.</b>
      </NotStored>
      <Folded title="How the file was read">
        <Corrections source={source()} />
        <ReadingEditor reader={reader} source={source()} />
      </Folded>
    </>
  );
}

export function RoomTab(): VNode {
  const { roomFile } = tonight.value;
  const { files, reading } = source();
  useStudy(quote, quoteOf(files, reading, now.value));
  const { answer, isBusy } = quote;
  const remedyView = withShiftRemedy(roomFile ? readingRemedies(reader, source()) : () => null);
  return (
    <div class="columns">
      <Panel title="Who is here, and who is coming">
        <TimeNow value={now.value} />
        {roomFile ? <RoomFromFile name={roomFile.file.name} /> : <TypedRoom />}
      </Panel>
      <div class="stack first-when-narrow">
        <TaskStatus task={quote} doing="Working out the waits" remedyView={remedyView} />
        {answer?.outline && (
          <MaybeOutdated isOutdated={isBusy}>
            <Faults tone="warning" faults={answer.warnings} remedyView={remedyView} />
            <Headline page={answer.outline.page} />
            <Panel>
              <Blocks blocks={[...answer.outline.page.blocks, ...answer.outline.page.notes]} />
            </Panel>
          </MaybeOutdated>
        )}
      </div>
    </div>
  );
}
