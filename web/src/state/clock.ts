// The clock of a service, in whole minutes after its opening.
import { signal } from "@preact/signals";

import { described } from "../engine/scenarios";
import type { Journal, Service } from "../generated/types";
import type { Live } from "./hosting";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

/** The device's time. A tab that has slept catches up as soon as it runs again. */
export const deviceTime = signal(Date.now());
setInterval(() => (deviceTime.value = Date.now()), 250);

/** The time on the wall, as if it were UTC, so that bookings keep their times when the clocks change. */
function onTheWall(time: number): number {
  return time - new Date(time).getTimezoneOffset() * MINUTE;
}

function opening(date: string, { opens }: Service): number {
  return Date.parse(`${date}T${opens}Z`);
}

export function serviceOf({ scenario, shift }: Journal): Service | undefined {
  return described(scenario).services.find((service) => (service.shift?.name ?? null) === shift);
}

export function minuteOn(date: string, service: Service, time: number): number {
  return Math.floor((onTheWall(time) - opening(date, service)) / MINUTE);
}

export function minuteOf({ journal, rehearsal }: Live, time: number): number {
  if (rehearsal)
    return Math.floor(
      rehearsal.minute + (rehearsal.speed * Math.max(time - rehearsal.at, 0)) / MINUTE,
    );
  const service = serviceOf(journal);
  return service ? minuteOn(journal.date, service, time) : 0;
}

/** Of a clock time such as `19:30`, taken from six hours before opening. */
export function minuteAt(clock: string, service: Service): number {
  const minutes = (Date.parse(`2000-01-02T${clock}Z`) - opening("2000-01-01", service)) / MINUTE;
  return ((minutes + 360) % 1440) - 360;
}

export interface Occasion {
  date: string;
  service: Service;
}

/** The one of `services` that takes arrivals at `time`, or else today's next, or else today's last. */
export function occasionAt(time: number, services: Service[]): Occasion | undefined {
  const days = [-DAY, 0].map((offset) => new Date(onTheWall(time) + offset));
  const on = (day: Date, isAny = false): Occasion[] =>
    services
      .filter(
        ({ shift }) =>
          isAny || !shift?.days.length || shift.days.includes(WEEKDAYS[day.getUTCDay()] ?? ""),
      )
      .sort((one, other) => one.opens.localeCompare(other.opens))
      .map((service) => ({ date: day.toISOString().slice(0, 10), service }));
  const [yesterday = [], usual = []] = days.map((day) => on(day));
  const today = usual.length > 0 ? usual : on(new Date(onTheWall(time)), true);
  const isToEnd = ({ date, service }: Occasion): boolean =>
    minuteOn(date, service, time) <=
    service.arrivals.reduce((sum, { minutes }) => sum + minutes, 0);
  return [...yesterday, ...today].find(isToEnd) ?? today.at(-1);
}
