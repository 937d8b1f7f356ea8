// What the stand shows, and what a tap does to that.
import { batch, computed, signal } from "@preact/signals";

import { viewOf } from "../../../engine/stand";
import { type Asking, Task } from "../../../engine/task";
import type {
  Choice,
  Command,
  Diagnostic,
  Focus,
  Guest,
  StandQuestion,
} from "../../../generated/types";
import { addTap, live, minute, undoTap } from "../../../state/live";
import { onSwitch } from "../../../state/shelf";
import { askingTheStand } from "../studies";

/** What is open at the side, in place of the lists. */
type Side = Focus | { on: "phone" } | { on: "reseating" } | { on: "more" } | { on: "large" };

export const NO_GUEST: Guest = { name: "", note: "" };

export const side = signal<Side | null>(null);
/** Tables that the host has chosen by hand. Null is not choosing. */
export const picked = signal<string[] | null>(null);
/** The name and note of a walk-in who is yet to be added. */
export const newcomer = signal(NO_GUEST);
/** A booking that is being taken. It waits while the host does something else. */
export const NO_CALL = { size: null as number | null, at: "", guest: NO_GUEST };
export const call = signal(NO_CALL);
export const faults = signal<Diagnostic[]>([]);

export const quoting = new Task();
export const rebooking = new Task();

const focus = computed(() => {
  const open = side.value;
  return open?.on === "walk-in" || open?.on === "party" || open?.on === "table" ? open : null;
});

export const view = computed(
  () => live.value && viewOf(live.value.journal, minute.value, focus.value, picked.value ?? []),
);

export function show(next: Side | null): void {
  batch(() => {
    if (next?.on !== "walk-in" || side.value?.on !== "walk-in") newcomer.value = NO_GUEST;
    side.value = next;
    picked.value = null;
    faults.value = [];
  });
}

/** For a service that has just started, with what its book left in doubt. */
export function showAfresh(warnings: Diagnostic[] = []): void {
  show(null);
  quoting.clear();
  call.value = NO_CALL;
  faults.value = warnings;
}

onSwitch(showAfresh);

/** Quotes go without the names, so that typing one does not ask for them again. */
export function asked(question: StandQuestion): Asking | null {
  if (!live.value || !view.value) return null;
  const { journal } = live.value;
  const guests = question.for === "quotes" ? {} : journal.guests;
  return askingTheStand({ ...journal, guests }, view.value.minute, question);
}

/** What a walk-in is told: undefined while that is not known, and null for no promise. */
export function quoteFor(size: number): number | null | undefined {
  return view.value?.at_once.includes(size) ? 0 : quoting.answer?.stand?.quotes?.sizes[size];
}

export function closes(commands: Command[]): boolean {
  return commands.some(({ command }) => command === "close");
}

/** `party` is the number of any party that the choice adds. */
export function take({ commands }: Choice, party?: number | null): void {
  const [before, open] = [view.value, side.value];
  if (!before) return;
  const isNew = open?.on === "walk-in" || open?.on === "phone";
  const quoted =
    open?.on !== "walk-in" ? null : before.choices?.table_now ? 0 : quoteFor(open.size);
  batch(() => {
    const refusal = addTap(
      { minute: before.minute, commands, quoted: quoted ?? null },
      isNew && party ? { [party]: open.on === "phone" ? call.value.guest : newcomer.value } : {},
    );
    if (refusal.length > 0) {
      faults.value = refusal;
    } else if (!before.choices?.amendments.some((one) => one.commands === commands)) {
      if (open?.on === "phone") call.value = NO_CALL;
      show(null);
      const hasLostTables = closes(commands) && (view.value?.troubled ?? 0) > before.troubled;
      if (hasLostTables) show({ on: "reseating" });
    }
  });
}

export function undo(): void {
  batch(() => {
    show(null);
    undoTap();
  });
}
