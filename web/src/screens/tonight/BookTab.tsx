import type { VNode } from "preact";

import type { OpenBook } from "../../state/belongings";
import { BOOKED_EXAMPLE, exampleBook } from "../../state/examples";
import { PLAIN_READING, textFile } from "../../state/files";
import { newProject } from "../../state/project";
import { switchTo } from "../../state/shelf";
import {
  book as openedBook,
  closeBook,
  goBackTo,
  openBook,
  tonight,
  updateBook,
} from "../../state/tonight";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { ActionMenu } from "../../ui/Menu";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Folded, Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { NotStored } from "../../ui/NotStored";
import { Details, Headline } from "../../ui/Report";
import { MaybeOutdated, TaskStatus, useStudy } from "../../ui/TaskView";
import { counted } from "../../ui/words";
import { withCorrection } from "../reading/corrections";
import { Reader, type Source, useReader } from "../reading/Reader";
import { Corrections, ReadingEditor, SetAside } from "../reading/ReadingEditor";
import { readingRemedies } from "../reading/remedies";
import { withShiftRemedy } from "./remedies";
import { Requests } from "./Requests";
import { ReseatControls, Reseating } from "./Reseating";
import { replay, replayOf } from "./studies";

const reader = new Reader();

function tryExample(): void {
  switchTo(newProject(BOOKED_EXAMPLE, "example"));
  openBook(exampleBook(), { ...PLAIN_READING, columns: ["name=guest"] });
}

function NoBook(): VNode {
  return (
    <DropZone
      title="Drop tonight's book here"
      about="An export from your booking system, or any list with a time and a number of guests on each row."
    >
      <FilePicker look="primary">Choose a file</FilePicker>
      <Button onClick={() => openBook(textFile("new book.csv", "time,size\n"))}>
        Start an empty book
      </Button>
      <Button onClick={tryExample}>Try an invented bistro and its book</Button>
    </DropZone>
  );
}

function EarlierBooks(): VNode | null {
  const earlier = tonight.value.books.slice(0, -1).reverse();
  if (earlier.length === 0) return null;
  const titleOf = ({ file, added }: OpenBook): string =>
    added.length > 0 ? `${file.name}, with ${counted(added.length, "request")}` : file.name;
  return (
    <ActionMenu
      label="Go back to"
      isLabelHidden
      prompt="Go back to…"
      choices={earlier.map((book, position) => ({ value: String(position), title: titleOf(book) }))}
      onCommit={(position) => {
        const picked = earlier[Number(position)];
        if (picked) goBackTo(picked);
      }}
    />
  );
}

/** Names are personal, so the reader leaves them alone until it is told where they are. */
function NameColumn({ source }: { source: Source }): VNode | null {
  const columns = reader.inspection.answer?.reading?.overview.columns ?? [];
  const unread = columns.filter(({ field }) => field === null).map(({ header }) => header);
  if (unread.length === 0 || columns.some(({ field }) => field === "name")) return null;
  const readNames = (header: string): void =>
    source.onChange(withCorrection(source.reading, { setting: "column", value: `name=${header}` }));
  return (
    <div class="row">
      <ActionMenu
        label="For the host's sheet, guests' names are in"
        prompt="Pick a column…"
        choices={unread.map((header) => ({ value: header, title: header }))}
        onCommit={readNames}
      />
    </div>
  );
}

function BookView({ book }: { book: OpenBook }): VNode {
  const source: Source = {
    files: [book.file],
    reading: book.reading,
    onChange: (reading) => updateBook({ reading }),
  };
  useReader(reader, source);
  useStudy(replay, replayOf(book));
  const remedyView = withShiftRemedy(readingRemedies(reader, source));
  const { answer } = replay;
  return (
    <>
      <Panel
        title={book.file.name}
        tools={
          <>
            <EarlierBooks />
            <FilePicker>Open another</FilePicker>
            {book.added.length > 0 ? (
              <ConfirmButton question="Its added requests will be lost." onConfirm={closeBook}>
                Close the book
              </ConfirmButton>
            ) : (
              <Button onClick={closeBook}>Close the book</Button>
            )}
          </>
        }
      >
        <div class="row spread top">
          <Requests book={book} />
          <ReseatControls book={book} />
        </div>
        <NameColumn source={source} />
        <Folded title="How the file was read">
          <Corrections source={source} />
          <ReadingEditor reader={reader} source={source} />
          <SetAside reader={reader} />
        </Folded>
      </Panel>
      <NotStored>
        <b>A reload will not keep this book or the requests that you add.</b> To keep them, re-seat
        and save the new book.
      </NotStored>
      <Reseating book={book} remedyView={remedyView} />
      <TaskStatus task={replay} doing="Seating the book" remedyView={remedyView} />
      {answer?.outline && (
        <MaybeOutdated isOutdated={replay.isBusy}>
          <Faults
            tone="warning"
            faults={[...answer.warnings, ...(answer.book?.problems ?? [])]}
            remedyView={remedyView}
          />
          <Headline page={answer.outline.page} />
          <Details outline={answer.outline} />
        </MaybeOutdated>
      )}
    </>
  );
}

export function BookTab(): VNode {
  return openedBook.value ? <BookView book={openedBook.value} /> : <NoBook />;
}
