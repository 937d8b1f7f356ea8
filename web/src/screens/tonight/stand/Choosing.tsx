// What can be done with the walk-in, party or table that was tapped.
import type { VNode } from "preact";

import type { Choices, View } from "../../../generated/types";
import { live, nameGuest } from "../../../state/live";
import { Button } from "../../../ui/Button";
import { capitalised } from "../../../ui/words";
import { PartyRow } from "./Lists";
import { closes, newcomer, NO_GUEST, picked, quoteFor, quoting, side, take } from "./showing";
import { ChoiceButton, GuestFields, SidePanel } from "./SidePanel";
import { inWords } from "./TopBar";

function Verdict({ now, size }: { now: View; size: number }): VNode {
  const table = now.choices?.table_now;
  const quote = quoteFor(size);
  const wait = quote
    ? `${quote} minutes`
    : quote === 0
      ? "A few minutes"
      : capitalised(inWords(quote));
  return (
    <p class="quote-now" aria-busy={!table && quoting.isBusy}>
      {table ? `${/^\d/.test(table) ? "Table " : ""}${table} now` : (now.shut ?? wait)}
    </p>
  );
}

function hintOf({ places }: Choices, isSeated: boolean): string {
  if (picked.value) return "Tap the tables to put together.";
  if (places.length === 0) return "";
  return isSeated ? "To move them, tap a green table." : "Or tap a green table.";
}

export function Choosing({ now, choices }: { now: View; choices: Choices }): VNode {
  const open = side.value;
  const { party } = choices;
  const isNew = open?.on === "walk-in";
  const guest = isNew ? newcomer.value : (live.value?.journal.guests[party ?? 0] ?? NO_GUEST);
  const table = now.tables.find(({ id }) => open?.on === "table" && id === open.id);
  const sharing = party ? [] : now.seated.filter((row) => table?.parties.includes(row.party));
  return (
    <SidePanel title={choices.title}>
      {isNew && <Verdict now={now} size={open.size} />}
      {!isNew && guest.note && <p class="guest-note">{guest.note}</p>}
      {choices.facts.map((fact) => (
        <p key={fact}>{fact}</p>
      ))}
      {sharing.map((row) => (
        <PartyRow key={row.party} row={row} state={`${row.minutes} min`} more={row.tables} />
      ))}
      {isNew && <GuestFields guest={guest} onChange={(typed) => (newcomer.value = typed)} />}
      {choices.buttons.map((choice, position) => (
        <ChoiceButton
          key={choice.title}
          choice={choice}
          party={party}
          isFirst={position === 0 && !closes(choice.commands)}
        />
      ))}
      <p class="muted">
        {hintOf(
          choices,
          now.seated.some((row) => row.party === party),
        )}
      </p>
      <div class="row minor">
        {choices.takes_tables && (
          <Button onClick={() => (picked.value = picked.value ? null : [])}>
            {picked.value ? "Stop picking" : "Pick tables by hand"}
          </Button>
        )}
        {choices.amendments.map((choice) => (
          <Button key={choice.title} onClick={() => take(choice)}>
            {choice.title}
          </Button>
        ))}
      </div>
      {!isNew && party && (
        <GuestFields guest={guest} onChange={(typed) => nameGuest(party, typed)} />
      )}
    </SidePanel>
  );
}
