import type { VNode } from "preact";

import type { OpenBook } from "../../state/belongings";
import { BOOKED_EXAMPLE, exampleBook } from "../../state/examples";
import { PLAIN_READING } from "../../state/files";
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
import { Button, Chip } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { ActionMenu } from "../../ui/Menu";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Folded, Panel } from "../../ui/Layout";
import { Faults, type RemedyView } from "../../ui/Notice";
import { NotStored } from "../../ui/NotStored";
import { Details, Headline } from "../../ui/Report";
import { MaybeOutdated, TaskStatus, useStudy } from "../../ui/TaskView";
import { counted } from "../../ui/words";
import { withCorrection } from "../reading/corrections";
import { Reader, type Source, useReader } from "../reading/Reader";
import { Corrections, ReadingEditor, SetAside } from "../reading/ReadingEditor";
import { readingRemedies } from "../reading/remedies";
import { withShiftRemedy } from "./remedies";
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
      about="An export from your booking system, or any list with a time and a number of guests on each row. You can also start with no book."
    >
      <FilePicker look="primary">Choose a file</FilePicker>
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

const REMARKS = { name: "Guests' names are in", note: "Notes are in" };

/** Names and notes are personal, so the reader leaves them alone until it is told where they are. */
function RemarkColumns({ source }: { source: Source }): VNode | null {
  const columns = reader.inspection.answer?.reading?.overview.columns ?? [];
  const unread = columns.filter(({ field }) => field === null).map(({ header }) => header);
  const missing = Object.entries(REMARKS).filter(
    ([own]) => !columns.some(({ field }) => field === own),
  );
  if (unread.length === 0 || missing.length === 0) return null;
  return (
    <div class="row">
      {missing.map(([field, label]) => (
        <ActionMenu
          key={field}
          label={label}
          prompt="Pick a column…"
          choices={unread.map((header) => ({ value: header, title: header }))}
          onCommit={(header) =>
            source.onChange(
              withCorrection(source.reading, { setting: "column", value: `${field}=${header}` }),
            )
          }
        />
      ))}
    </div>
  );
}

function sourceOf({ file, reading }: OpenBook): Source {
  return { files: [file], reading, onChange: (changed) => updateBook({ reading: changed }) };
}

export function remediesOf(book: OpenBook): RemedyView {
  return withShiftRemedy(readingRemedies(reader, sourceOf(book)));
}

function BookView({ book }: { book: OpenBook }): VNode {
  const source = sourceOf(book);
  useReader(reader, source);
  useStudy(replay, replayOf(book));
  const remedyView = remediesOf(book);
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
        {book.added.length > 0 && (
          <ul class="row" aria-label="Added requests">
            {book.added.map((request, position) => (
              <Chip
                key={position}
                text={request.replace(/ (\S+)$/, " for $1")}
                onRemove={() => updateBook({ added: book.added.toSpliced(position, 1) })}
              />
            ))}
          </ul>
        )}
        <RemarkColumns source={source} />
        <Folded title="How the file was read">
          <Corrections source={source} />
          <ReadingEditor reader={reader} source={source} />
          <SetAside reader={reader} />
        </Folded>
      </Panel>
      <NotStored>
        <b>A reload will not keep this book, nor any name or note.</b> It does keep a service that
        has started.
      </NotStored>
      <TaskStatus task={replay} doing="Seating the book" remedyView={remedyView} />
      {answer?.outline && (
        <MaybeOutdated isOutdated={replay.isBusy}>
          <Faults
            tone="warning"
            faults={[...answer.warnings, ...answer.problems]}
            remedyView={remedyView}
          />
          <Headline page={answer.outline.page} />
          <Details outline={answer.outline} />
        </MaybeOutdated>
      )}
    </>
  );
}

export function Book(): VNode {
  return openedBook.value ? <BookView book={openedBook.value} /> : <NoBook />;
}
