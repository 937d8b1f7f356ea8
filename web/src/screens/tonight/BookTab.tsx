import type { VNode } from "preact";

import { BOOKED_EXAMPLE, exampleBook } from "../../state/examples";
import { PLAIN_READING, textFile } from "../../state/files";
import { newProject, switchTo } from "../../state/restaurant";
import {
  book as openedBook,
  goBackOneBook,
  type OpenBook,
  openBook,
  tonight,
  updateBook,
} from "../../state/tonight";
import { Button } from "../../ui/Button";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Folded, Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { Details, Headline } from "../../ui/Report";
import { MaybeOutdated, TaskStatus, useStudy } from "../../ui/TaskView";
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
  const earlier = tonight.value.books.at(-2);
  return (
    <>
      <Panel
        title={book.file.name}
        tools={
          <>
            {earlier && <Button onClick={goBackOneBook}>Back to {earlier.file.name}</Button>}
            <FilePicker>Open another</FilePicker>
            {!earlier && <Button onClick={goBackOneBook}>Close the book</Button>}
          </>
        }
      >
        <div class="row spread top">
          <Requests book={book} />
          <ReseatControls book={book} />
        </div>
        <Folded title="How the file was read, and which column has the guests' names">
          <Corrections source={source} />
          <ReadingEditor reader={reader} source={source} />
          <SetAside reader={reader} />
        </Folded>
      </Panel>
      <Reseating book={book} />
      <TaskStatus task={replay} doing="Seating the book" remedyView={remedyView} />
      {answer?.outline && (
        <MaybeOutdated isOutdated={replay.isBusy}>
          <Faults
            tone="warning"
            faults={[...answer.cautions, ...(answer.book?.problems ?? [])]}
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
