// Who should sit next, who waits, and who is to come.
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { PartyNow, View } from "../../../generated/types";
import { Button } from "../../../ui/Button";
import { counted } from "../../../ui/words";
import { quoting, show } from "./showing";
import { ChoiceButton } from "./SidePanel";
import { inWords } from "./TopBar";

export function PartyRow({
  row,
  state,
  more,
}: {
  row: PartyNow;
  state: string;
  more?: string;
}): VNode {
  const remarks = [row.trouble, more].filter(Boolean).join(" · ");
  return (
    <button
      type="button"
      class={`party ${row.is_late ? "late" : ""}`}
      onClick={() => show({ on: "party", party: row.party })}
    >
      <span class="size">{row.size}</span> <b>{row.name}</b> <span class="state">{state}</span>{" "}
      {remarks && <span class={row.trouble ? "remarks trouble" : "remarks"}>{remarks}</span>}{" "}
      {row.note && <span class="guest-note">{row.note}</span>}
    </button>
  );
}

/** In minutes. A party stands out once its quote may be passed by more. */
const SLACK = 10;

function WaitingRow({ row }: { row: PartyNow }): VNode {
  const toGo = quoting.answer?.stand?.quotes?.parties[row.party];
  const more = [
    row.booked_for
      ? `booked for ${row.booked_for}`
      : row.quoted !== null && `told ${inWords(row.quoted)}`,
    toGo !== undefined && (toGo ? `up to ${toGo} more` : toGo === null && "no promise"),
  ];
  return (
    <PartyRow
      row={{
        ...row,
        is_late: row.is_late || row.minutes + (toGo ?? 0) > (row.quoted ?? Infinity) + SLACK,
      }}
      state={row.minutes < 0 ? "early" : `waited ${row.minutes} min`}
      more={more.filter(Boolean).join(" · ")}
    />
  );
}

/** A time is found as 19:30, 1930 or 7:30. */
function isFound({ name, booked_for }: PartyNow, wanted: string): boolean {
  const plain = (text: string): string =>
    text
      .normalize("NFD")
      .replace(/[\p{M}:.]/gu, "")
      .trim()
      .toLowerCase();
  const [hour = "", minute = ""] = booked_for?.split(":") ?? [];
  const times = [hour + minute, `${Number(hour) % 12 || 12}${minute}`];
  return (
    plain(name).includes(plain(wanted)) || times.some((time) => time.startsWith(plain(wanted)))
  );
}

export function Lists({ now }: { now: View }): VNode {
  const [wanted, setWanted] = useState("");
  const calledOff = now.called_off.filter((row) => wanted && isFound(row, wanted));
  const found = now.to_come.filter((row) => isFound(row, wanted));
  return (
    <>
      <section class={`next ${now.next ? "due" : ""}`} aria-label="Next to sit">
        {now.next ? (
          <ChoiceButton choice={now.next} isFirst />
        ) : (
          <p class="muted">
            {now.waiting.length > 0
              ? "No table is ready for those who wait."
              : "Tap a size below when a party walks in, or a booking when it comes."}
          </p>
        )}
      </section>
      <section class="list" aria-label="Waiting">
        <h2>Waiting: {now.waiting.length}</h2>
        {now.waiting.map((row) => (
          <WaitingRow key={row.party} row={row} />
        ))}
      </section>
      <section class="list" aria-label="To come">
        <div class="side-head">
          <h2>To come: {now.to_come.length}</h2>
          <input
            type="search"
            aria-label="Find a booking"
            placeholder="Find…"
            value={wanted}
            onInput={(event) => setWanted(event.currentTarget.value)}
          />
        </div>
        {now.troubled > 0 && (
          <Button icon="warning" onClick={() => show({ on: "reseating" })}>
            Find {now.troubled === 1 ? "a table" : "tables"} for {counted(now.troubled, "booking")}
          </Button>
        )}
        {found.map((row) => (
          <PartyRow
            key={row.party}
            row={row}
            state={row.booked_for ?? ""}
            more={[
              row.minutes > 0 && `${row.minutes} min late`,
              row.tables && `table ${row.tables}`,
            ]
              .filter(Boolean)
              .join(" · ")}
          />
        ))}
        {calledOff.map((row) => (
          <PartyRow
            key={row.party}
            row={row}
            state={row.booked_for ?? ""}
            more="marked as not coming"
          />
        ))}
        {wanted && found.length + calledOff.length === 0 && (
          <p class="muted">No booking has that name or time.</p>
        )}
      </section>
    </>
  );
}
