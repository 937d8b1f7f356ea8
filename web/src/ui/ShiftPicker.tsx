import type { VNode } from "preact";

import type { Shift } from "../generated/types";
import { restaurant } from "../state/restaurant";
import { type Choice, Segments } from "./Field";
import { capitalised } from "./words";

interface ShiftPickerProps {
  /** A shift's name. It is empty for the whole. */
  value: string;
  onPick: (name: string) => void;
  /** What to call all of them together, if that can be picked. */
  whole?: string;
}

/** Unless its name has them. */
function daysOf({ name, days }: Shift): string {
  if (days.every((day) => name.toLowerCase().includes(day))) return "";
  return days.length === 7 ? "Every day" : days.map(capitalised).join(", ");
}

/** It shows only for a week of several shifts. */
export function ShiftPicker({ value, onPick, whole }: ShiftPickerProps): VNode | null {
  const shifts = restaurant.value.services.flatMap(({ shift }) => shift ?? []);
  if (shifts.length < 2) return null;
  const choices: Choice[] = shifts.map((shift) => ({
    value: shift.name,
    title: shift.name,
    aside: daysOf(shift),
  }));
  if (whole) choices.unshift({ value: "", title: whole });
  return <Segments label="Shift" value={value} choices={choices} onPick={onPick} />;
}
