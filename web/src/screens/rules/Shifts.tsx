// The hours of a service, and the shifts of a week.

import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Diagnostic, JsonValue, Service, Shift } from "../../generated/types";
import { edit, renameRestaurant, restaurant } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { ClockField } from "../../ui/ClockField";
import { Field, Group, Tick } from "../../ui/Field";
import { Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { capitalised, numberOrText, toggled } from "../../ui/words";
import { OutOfUse } from "./OutOfUse";
import {
  type Entries,
  isEntries,
  listAt,
  pickedShift,
  scope,
  shiftPosition,
  valueAt,
  valueChange,
} from "./scope";
import { Amount, asText, Time } from "./settings";

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

function shiftRows(): JsonValue[] {
  return listAt(valueAt(restaurant.value.document, ["shifts"]));
}

function mealOf(opens: string): string {
  if (opens >= "15:00" || opens < "04:00") return "dinner";
  return opens < "10:30" ? "breakfast" : "lunch";
}

/** A new shift begins as a copy of the one in view, on no particular day. A lone service becomes one for every day. */
function addShift(): Diagnostic[] {
  const names = restaurant.value.services.map(({ shift }) => shift?.name.toLowerCase());
  let number = names.length + 1;
  while (names.includes(`shift-${number}`)) number++;
  const name = `shift-${number}`;
  const rows = shiftRows();
  const model = rows[Math.max(shiftPosition.value, 0)];
  const copy: Entries = { ...(isEntries(model) ? model : {}), name };
  delete copy.days;
  delete copy.weight;
  const faults = edit([
    rows.length === 0
      ? valueChange(
          ["shifts"],
          [{ name: mealOf(restaurant.value.services[0]?.opens ?? ""), days: DAYS }, { name }],
        )
      : valueChange(["shifts", String(rows.length)], copy),
  ]);
  if (faults.length === 0) pickedShift.value = name;
  return faults;
}

function Identity({ shift }: { shift: Shift }): VNode {
  const position = String(Math.max(shiftPosition.value, 0));
  const set = (key: string, value: JsonValue): Diagnostic[] =>
    edit([valueChange(["shifts", position, key], value)]);
  const rename = (name: string): Diagnostic[] =>
    batch(() => {
      const faults = set("name", name);
      if (faults.length === 0) pickedShift.value = name;
      return faults;
    });
  const setDay = (day: string, isOn: boolean): Diagnostic[] => {
    const days = DAYS.filter((one) => toggled(shift.days, day, isOn).includes(one));
    return set("days", days.length > 0 ? days : null);
  };
  return (
    <>
      <div class="fields">
        <Field label="Name of the shift" value={shift.name} onCommit={rename} />
        <Field
          label="Services a week"
          isNumeric
          hint="If empty, one on each of its days."
          placeholder={String(shift.weight)}
          value={asText(valueAt(shiftRows(), [position, "weight"]))}
          onCommit={(typed) => set("weight", typed === "" ? null : numberOrText(typed))}
        />
      </div>
      <Group label="Days">
        <div class="row">
          {DAYS.map((day) => (
            <Tick
              key={day}
              label={capitalised(day)}
              isOn={shift.days.includes(day)}
              onCommit={(isOn) => setDay(day, isOn)}
            />
          ))}
        </div>
      </Group>
    </>
  );
}

function Hours({ service }: { service: Service }): VNode {
  const unchanged = {
    kind: "hours",
    shift: service.shift?.name ?? null,
    opens: null,
    last_arrival: null,
  } as const;
  return (
    <>
      <ClockField
        hours={{}}
        label="Opens"
        value={service.opens}
        onCommit={(opens) => edit([{ ...unchanged, opens }])}
      />
      <ClockField
        hours={{ opens: service.opens }}
        label="Last guests come"
        value={service.last_arrival}
        onCommit={(last_arrival) => edit([{ ...unchanged, last_arrival }])}
      />
      <Time
        path={["service", "last_seating"]}
        label="Last seating"
        otherwise="None"
        hint="Whoever still waits is sent away."
      />
    </>
  );
}

function Week(): VNode {
  return (
    <ul class="lines">
      {restaurant.value.services.map(({ shift, opens, last_arrival }) => (
        <li key={shift?.name} class="row">
          <p class="grow">
            <b>{shift?.name}</b>{" "}
            <span class="muted">
              {[...(shift?.days.map(capitalised) ?? []), `${opens} to ${last_arrival}`].join(", ")}
            </span>
          </p>
          <Button
            label={`Edit ${shift?.name ?? ""}`}
            onClick={() => (pickedShift.value = shift?.name ?? "")}
          >
            Edit
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function Shifts(): VNode {
  const { service } = scope.value;
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const isOneOfSeveral = shiftPosition.value >= 0;
  const remove = (): void =>
    setFaults(edit([valueChange(["shifts", String(shiftPosition.value)], null)]));
  return (
    <Panel
      title={service ? "Hours" : "Shifts"}
      tools={
        <>
          {isOneOfSeveral && <Button onClick={remove}>Delete this shift</Button>}
          <Button icon="plus" onClick={() => setFaults(addShift())}>
            Add a shift
          </Button>
        </>
      }
    >
      <Faults faults={faults} />
      {!service && <Week />}
      {service?.shift && <Identity shift={service.shift} />}
      <div class="fields">
        {!isOneOfSeveral && (
          <Field
            label="Name of the restaurant"
            value={restaurant.value.name}
            onCommit={renameRestaurant}
          />
        )}
        {service && <Hours service={service} />}
        <Amount
          path={["service", "reset"]}
          label="Clearing a table takes"
          unit="min"
          otherwise="0"
        />
        <OutOfUse />
      </div>
    </Panel>
  );
}
