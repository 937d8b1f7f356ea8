// Asking whether one more party fits.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { faultsOf, plainFault } from "../../engine/faults";
import { typedClock } from "../../engine/scenarios";
import { RunningStudy } from "../../engine/study";
import type { Diagnostic } from "../../generated/types";
import type { OpenBook } from "../../state/belongings";
import { book as openedBook, possibleServices, updateBook } from "../../state/tonight";
import { Button, Chip } from "../../ui/Button";
import { hoursOf } from "../../ui/clock";
import { FieldFault } from "../../ui/Field";
import { replayOf } from "./studies";

/** The request is tried first, so that a mistyped one does not take the book off the screen. */
async function add(book: OpenBook, time: string, size: string): Promise<Diagnostic[]> {
  if (time === "" || size === "") return [plainFault("give a time and a number of guests")];
  let wish: string;
  try {
    wish = `${typedClock(time, hoursOf(possibleServices.value))} ${size}`;
    const { request, files } = replayOf({ ...book, added: [...book.added, wish] });
    (await new RunningStudy(request, files).finish()).release();
  } catch (thrown) {
    return faultsOf(thrown);
  }
  // The book may have changed meanwhile.
  const latest = openedBook.value;
  if (latest?.file !== book.file) return [plainFault("another book was opened, so add it again")];
  updateBook({ added: [...latest.added, wish] });
  return [];
}

export function Requests({ book }: { book: OpenBook }): VNode {
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const submit = async (form: HTMLFormElement): Promise<void> => {
    const typed = (name: string): string => (new FormData(form).get(name) as string).trim();
    const refusal = await add(book, typed("time"), typed("size"));
    setFaults(refusal);
    if (refusal.length === 0) form.reset();
  };
  return (
    <div class="stack tight">
      <h3>Can we take another party?</h3>
      <form
        class="row bottom"
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <label class="field short">
          Time
          <input type="text" name="time" placeholder="19:30" autoComplete="off" />
        </label>
        <label class="field short">
          Guests
          <input type="text" name="size" inputMode="numeric" autoComplete="off" />
        </label>
        <Button look="primary" icon="plus">
          Add a request
        </Button>
      </form>
      <FieldFault faults={faults} />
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
    </div>
  );
}
