// The service that is running: starting it, its taps, and closing it.
import { computed } from "@preact/signals";

import { attempt } from "../engine/faults";
import type { UserFile } from "../engine/protocol";
import { logOf, viewOf } from "../engine/stand";
import type { Diagnostic, Guest, Journal, Tap } from "../generated/types";
import { deviceTime, minuteOf } from "./clock";
import { textFile } from "./files";
import type { Hosting, Live } from "./hosting";
import { project } from "./restaurant";
import { opened } from "./shelf";
import { tonight, updateTonight } from "./tonight";

export const hosting = computed(() => opened.value.hosting.value);
export const live = computed(() => hosting.value.live);
export const minute = computed(() => (live.value ? minuteOf(live.value, deviceTime.value) : 0));

function store(changes: Partial<Hosting>): void {
  opened.value.keepCard();
  opened.value.hosting.update(changes);
}

function write(changes: Partial<Journal>): void {
  if (live.value)
    store({ live: { ...live.value, journal: { ...live.value.journal, ...changes } } });
}

export function start(journal: Journal, rehearsalFrom: number | null): void {
  const at = Date.now();
  const rehearsal = rehearsalFrom === null ? null : { minute: rehearsalFrom, at, speed: 1 };
  store({ live: { started: at, journal, standIns: project.value.standIns, rehearsal } });
}

export function setRehearsal(changes: { minute?: number; speed?: number }): void {
  const service = live.value;
  if (!service?.rehearsal) return;
  deviceTime.value = Date.now();
  store({
    live: {
      ...service,
      rehearsal: { ...service.rehearsal, minute: minute.value, at: deviceTime.value, ...changes },
    },
  });
}

/** It is stored only if the library takes it. `newcomers` are the names of the parties that it adds. */
export function addTap(tap: Tap, newcomers: Journal["guests"]): Diagnostic[] {
  const journal = live.value?.journal;
  if (!journal) return [];
  const changes = { taps: [...journal.taps, tap], guests: { ...journal.guests, ...newcomers } };
  const faults = attempt(() => viewOf({ ...journal, ...changes }, tap.minute));
  if (faults.length === 0) write(changes);
  return faults;
}

export function undoTap(): void {
  write({ taps: live.value?.journal.taps.slice(0, -1) });
}

export function nameGuest(party: number, guest: Guest): void {
  write({ guests: { ...live.value?.journal.guests, [party]: guest } });
}

export function logFile({ journal, started }: Live, at: number): UserFile {
  const time = new Date(started).toTimeString().slice(0, 5).replace(":", "");
  return textFile(`log-${journal.date}-${time}.csv`, logOf(journal, at));
}

/** It leaves no log, and its book stays open. */
export function discardService(): void {
  store({ live: null });
}

/** The names and notes go, and so do the books that they came from. */
export function closeService(): UserFile | undefined {
  const service = live.value;
  if (!service) return undefined;
  const log = logFile(service, minute.value);
  const nameless = { ...service, journal: { ...service.journal, guests: {} } };
  store({ live: null, closed: { service: nameless, minute: minute.value } });
  const others = (tonight.value.logs ?? []).filter(({ name }) => name !== log.name);
  updateTonight({ books: [], roomFile: null, logs: [...others, log] });
  return log;
}

export function reopenService(): void {
  store({ live: hosting.value.closed?.service ?? null, closed: null });
}
