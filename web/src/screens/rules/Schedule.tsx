// A value that is one number, or changes through the service.

import type { VNode } from "preact";

import { plainFault } from "../../engine/faults";
import type { Diagnostic, JsonValue } from "../../generated/types";
import { Button } from "../../ui/Button";
import { ClockField } from "../../ui/ClockField";
import { Field, Group } from "../../ui/Field";
import { numberOrText } from "../../ui/words";
import { hoursInView, isEntries, scope } from "./scope";
import { Amount, asClock, asText, type SettingProps } from "./settings";

interface Step {
  from: string;
  amount: JsonValue;
}

export function Schedule(props: SettingProps): VNode {
  const { get, set, service } = scope.value;
  const { path, label, unit } = props;
  const value = get(path);
  const steps: Step[] = isEntries(value)
    ? Object.entries(value).map(([from, amount]) => ({ from, amount }))
    : [{ from: service?.opens ?? "", amount: value ?? null }];

  const write = (changed: Step[]): Diagnostic[] => {
    const schedule = Object.fromEntries(changed.map(({ from, amount }) => [from, amount]));
    if (Object.keys(schedule).length < changed.length) return [plainFault("that time is taken")];
    return set(path, schedule);
  };
  const remove = (gone: Step): void => {
    const others = steps.filter((step) => step !== gone);
    if (others.length === 1) set(path, others[0]?.amount ?? null);
    else write(others);
  };

  const times = service?.arrivals.map(({ from }) => from) ?? [];
  const taken = times.findLastIndex((time) => steps.some(({ from }) => from === time));
  const next = times[taken + 2] ?? times[taken + 1];
  const amount = steps.at(-1)?.amount ?? null;
  const addButton = next !== undefined && amount !== null && (
    <button type="button" class="link" onClick={() => write([...steps, { from: next, amount }])}>
      {isEntries(value) ? "Add a time" : "Vary by time"}
    </button>
  );

  if (!isEntries(value)) {
    return (
      <div>
        <Amount {...props} />
        {addButton}
      </div>
    );
  }
  return (
    <div class="schedule">
      <Group label={label}>
        {steps.map((step, position) => (
          <div key={position} class="step">
            <span class="muted">from</span>
            <ClockField
              hours={hoursInView.value}
              label={`${label}: time ${position + 1}`}
              isLabelHidden
              value={asClock(step.from)}
              onCommit={(from) => write(steps.with(position, { ...step, from }))}
            />
            <Field
              label={`${label} from ${asClock(step.from)}`}
              isLabelHidden
              isNumeric
              unit={unit}
              value={asText(step.amount)}
              onCommit={(typed) =>
                write(steps.with(position, { ...step, amount: numberOrText(typed) }))
              }
            />
            {steps.length > 1 && (
              <Button
                look="quiet"
                icon="close"
                label={`Remove ${asClock(step.from)}`}
                onClick={() => remove(step)}
              />
            )}
          </div>
        ))}
      </Group>
      {addButton}
    </div>
  );
}
