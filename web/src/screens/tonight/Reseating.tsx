// Moving the fewest bookings so that everyone fits, and the host's sheet.

import type { VNode } from "preact";

import type { FinishedStudy } from "../../engine/study";
import type { OpenBook } from "../../state/belongings";
import { PLAIN_READING, textFile } from "../../state/files";
import { openBook, typedTime } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { Faults, type RemedyView } from "../../ui/Notice";
import { Headline } from "../../ui/Report";
import { SaveButton, SlowButton } from "../../ui/SaveButton";
import { print } from "../../ui/saving";
import { TaskStatus, useStudy } from "../../ui/TaskView";
import { reseat, reseatOf } from "./studies";
import { TimeNow } from "./TimeNow";

/** The reader leaves these alone unless it is told to read them. */
const PERSONAL_COLUMNS = ["name", "note"];

async function adopt(study: FinishedStudy, { file }: OpenBook): Promise<void> {
  const text = (await study.files("book"))[0]?.text ?? "";
  const headers = text.split(/\r?\n/, 1)[0]?.split(",") ?? [];
  const personal = PERSONAL_COLUMNS.filter((name) => headers.includes(name));
  const name = file.name.replace(/( re-seated)?(\.\w+)?$/, " re-seated.csv");
  const columns = personal.map((field) => `${field}=${field}`);
  openBook(textFile(name, text), { ...PLAIN_READING, columns });
}

async function printSheet(book: OpenBook): Promise<void> {
  const study = reseat.settled ?? (await reseat.run(reseatOf(book, typedTime.value)));
  const sheet = (await study?.files("report"))?.[0];
  if (sheet) print(sheet.text);
}

export function ReseatControls({ book }: { book: OpenBook }): VNode {
  return (
    <div class="row bottom">
      <TimeNow value={typedTime.value} />
      <Button
        disabled={reseat.isBusy}
        onClick={() => void reseat.run(reseatOf(book, typedTime.value))}
      >
        Re-seat with the fewest moves
      </Button>
      <SlowButton icon="print" work={() => printSheet(book)}>
        Print the host's sheet
      </SlowButton>
    </div>
  );
}

/** It goes as soon as the book or the room changes, so that nobody acts on old moves. */
export function Reseating({ book, remedyView }: { book: OpenBook; remedyView: RemedyView }): VNode {
  const question = reseatOf(book, typedTime.value);
  useStudy(reseat, reseat.wasAsked(question) ? question : null);
  const study = reseat.settled;
  return (
    <>
      <TaskStatus task={reseat} doing="Re-seating" remedyView={remedyView} />
      <Faults tone="warning" faults={study?.answer.warnings ?? []} />
      {study?.answer.outline && (
        <Headline page={study.answer.outline.page}>
          {study.answer.is_sound && (
            <SlowButton icon="check" work={() => adopt(study, book)}>
              Make this the book
            </SlowButton>
          )}
          <SaveButton task={reseat} download="book" ending="-book.csv">
            Save the new book
          </SaveButton>
          <SaveButton task={reseat} ending="-host-sheet.html">
            Save the host's sheet
          </SaveButton>
        </Headline>
      )}
    </>
  );
}
