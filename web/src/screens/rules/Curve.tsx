// When parties come, as bars that can be dragged or typed.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Diagnostic, Service } from "../../generated/types";
import { FieldFault } from "../../ui/Field";
import { NumberField } from "../../ui/NumberField";
import { withNumber } from "../../ui/numbers";
import { scope } from "./scope";

const RATES = { least: 0, most: 100_000 };
/** The tallest bar leaves room to be dragged higher. */
const HEADROOM = 1.4;

const KINDS = {
  walk_ins: { section: "walk_ins", total: "Walk-in parties a service", each: "Walk-ins an hour" },
  requests: { section: "bookings", total: "Requests a service", each: "Requests an hour" },
};

function rounded(rate: number, places: number): number {
  return Number(rate.toFixed(places));
}

interface BarProps {
  label: string;
  from: string;
  rate: number;
  highest: number;
  onCommit: (rate: number) => void;
  onType: (typed: string) => void;
}

function Bar({ label, from, rate, highest, onCommit, onType }: BarProps): VNode {
  const [dragged, setDragged] = useState<number | null>(null);
  const shown = dragged ?? rate;
  return (
    <div class="bar">
      <input
        type="range"
        aria-hidden="true"
        tabIndex={-1}
        min={0}
        max={highest}
        step={highest > 12 ? 1 : 0.5}
        value={shown}
        style={{ "--fill": `${(100 * shown) / highest}%` }}
        onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
        onChange={(event) => {
          setDragged(null);
          onCommit(event.currentTarget.valueAsNumber);
        }}
      />
      <input
        key={shown}
        type="text"
        inputMode="decimal"
        aria-label={`${label} from ${from}`}
        defaultValue={String(rounded(shown, 1))}
        onChange={(event) => onType(event.currentTarget.value.trim())}
      />
      <span>{from}</span>
    </div>
  );
}

export function Curve({ service, kind }: { service: Service; kind: keyof typeof KINDS }): VNode {
  const { section, total: totalLabel, each } = KINDS[kind];
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const { arrivals } = service;
  const rates = arrivals.map((stretch) => stretch[kind]);
  const total = arrivals.reduce((sum, stretch) => sum + (stretch[kind] * stretch.minutes) / 60, 0);
  const hours = arrivals.reduce((sum, stretch) => sum + stretch.minutes / 60, 0);

  const write = (changed: number[]): Diagnostic[] => {
    const schedule: Record<string, number> = {};
    for (const [position, { from }] of arrivals.entries()) {
      const rate = changed[position] ?? 0;
      if (rate !== changed[position - 1]) schedule[from] = rate;
    }
    return scope.value.set([section, "per_hour"], schedule);
  };
  const scaleTo = (wanted: number): Diagnostic[] =>
    write(rates.map((rate) => rounded(total > 0 ? (rate * wanted) / total : wanted / hours, 3)));

  return (
    <div class="stack tight">
      <div class="fields">
        <NumberField
          label={totalLabel}
          hint="Change it, and the whole curve follows."
          value={rounded(total, 1)}
          bounds={RATES}
          onCommit={scaleTo}
        />
      </div>
      <p class="muted">Parties an hour. Drag a bar, or type under it.</p>
      <div class="curve">
        {arrivals.map(({ from, [kind]: rate }, position) => {
          const setRate = (changed: number): Diagnostic[] => write(rates.with(position, changed));
          return (
            <Bar
              key={position}
              label={each}
              from={from}
              rate={rate}
              highest={Math.max(Math.ceil(HEADROOM * Math.max(...rates)), 6)}
              onCommit={(changed) => setFaults(setRate(changed))}
              onType={(typed) => setFaults(withNumber(typed, RATES, setRate))}
            />
          );
        })}
      </div>
      <FieldFault faults={faults} />
    </div>
  );
}
