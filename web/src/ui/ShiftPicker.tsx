import type { VNode } from "preact";

import { restaurant } from "../state/restaurant";
import { Segments } from "./Field";

interface ShiftPickerProps {
  /** A shift's name. It is empty for the whole. */
  value: string;
  onPick: (name: string) => void;
  /** What to call all of them together, if that can be picked. */
  whole?: string;
}

/** It shows only for a week of several shifts. */
export function ShiftPicker({ value, onPick, whole }: ShiftPickerProps): VNode | null {
  const names = restaurant.value.services.flatMap(({ shift }) => shift?.name ?? []);
  if (names.length < 2) return null;
  const choices = names.map((name) => ({ value: name, title: name }));
  if (whole) choices.unshift({ value: "", title: whole });
  return <Segments label="Shift" value={value} choices={choices} onPick={onPick} />;
}
