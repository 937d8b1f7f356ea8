// Whose values the forms show and change: one shift's, or those of the whole restaurant.

import { computed, signal } from "@preact/signals";

import { isSame } from "../../engine/same";
import type { Change, Diagnostic, JsonValue, Service } from "../../generated/types";
import { edit, restaurant } from "../../state/restaurant";
import { onSwitch } from "../../state/shelf";
import { hoursOf } from "../../ui/clock";

export type Path = string[];
export type Entries = Record<string, JsonValue>;

export function isEntries(value: JsonValue | undefined): value is Entries {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** As in a scenario, one value stands for a list of one. */
export function listAt(value: JsonValue | undefined): JsonValue[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function valueAt(root: JsonValue | undefined, path: Path): JsonValue | undefined {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value)) value = value[Number(step)];
    else value = isEntries(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

export function valueChange(path: Path, value: JsonValue): Change {
  return { kind: "value", path, value };
}

export interface Scope {
  /** The one service in view. There is none where several shifts are edited at once. */
  service?: Service;
  get: (path: Path) => JsonValue | undefined;
  /** Whether the shifts in view differ in it, and so there is no one value to show. */
  varies: (path: Path) => boolean;
  /** Null takes the value away. */
  set: (path: Path, value: JsonValue) => Diagnostic[];
  /** Whether it is the week's, so that the shift in view cannot go without it. */
  inherits: (path: Path) => boolean;
}

function shiftScope(service: Service, position: number): Scope {
  return {
    service,
    get: (path) => valueAt(service.settings, path),
    varies: () => false,
    set: (path, value) => edit([valueChange(["shifts", String(position), ...path], value)]),
    inherits: (path) => valueAt(restaurant.value.document, path) !== undefined,
  };
}

/** Sections of which one key alone is no sound scenario. */
const NEED_SEVERAL_KEYS = ["servers", "kitchen", "bookings"];

/** A value that is set here replaces each shift's own. */
function wholeScope(services: Service[]): Scope {
  const { document } = restaurant.value;
  const values = (path: Path): (JsonValue | undefined)[] =>
    services.map(({ settings }) => valueAt(settings, path));
  const varies = (path: Path): boolean =>
    values(path).some((value, _, [first]) => !isSame(value, first));
  return {
    service: services.length === 1 ? services[0] : undefined,
    get: (path) => (varies(path) ? undefined : values(path)[0]),
    varies,
    set: (path, value) => {
      // A shift's list replaces the week's whole, so equal lists are made one before a row changes.
      const row = path.findIndex((step) => /^\d+$/.test(step));
      const whole = row > 0 ? path.slice(0, row) : path;
      const ownPaths = services
        .map((_, position) => ["shifts", String(position), ...whole])
        .filter((own) => valueAt(document, own) !== undefined);
      const removals = ownPaths.map((own) => valueChange(own, null));
      const change = valueChange(path, value);
      if (row > 0 && ownPaths.length > 0) {
        return edit([valueChange(whole, values(whole)[0] ?? null), ...removals, change]);
      }
      // Each step must leave a sound scenario, so a section that only some shifts have becomes the week's first.
      const section = path.slice(0, 1);
      const isShiftsOnly = NEED_SEVERAL_KEYS.includes(path[0] ?? "") && !valueAt(document, section);
      const own = isShiftsOnly ? values(section).find(isEntries) : undefined;
      const lifting = own && path.length > 1 ? [valueChange(section, own)] : [];
      return edit(value === null ? [...removals, change] : [...lifting, change, ...removals]);
    },
    inherits: () => false,
  };
}

/** A shift's name. It is empty for all of them. */
export const pickedShift = signal("");
onSwitch(() => (pickedShift.value = ""));

/** Its position among the shifts, or -1 for all of them. */
export const shiftPosition = computed(() => {
  const { services } = restaurant.value;
  return services.length > 1
    ? services.findIndex(({ shift }) => shift?.name === pickedShift.value)
    : -1;
});

export const scope = computed(() => {
  const { services } = restaurant.value;
  const service = services[shiftPosition.value];
  if (service) return shiftScope(service, shiftPosition.value);
  const [only] = services;
  return only?.shift && services.length === 1 ? loneShiftScope(only) : wholeScope(services);
});

export const hoursInView = computed(() => {
  const { service } = scope.value;
  return hoursOf(service ? [service] : restaurant.value.services);
});

/** In a week of one shift, a value is changed wherever it is written. */
function loneShiftScope(service: Service): Scope {
  const own = shiftScope(service, 0);
  const whole = wholeScope([service]);
  const isOwnList = ([key = ""]: Path): boolean =>
    Array.isArray(valueAt(restaurant.value.document, ["shifts", "0", key]));
  return {
    ...whole,
    set: (path, value) => (value === null && !isOwnList(path) ? whole : own).set(path, value),
  };
}
