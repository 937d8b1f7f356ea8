// Who comes: their sizes, their stays and what they spend.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Diagnostic } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Field, Group } from "../../ui/Field";
import { Folded, Panel } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { capitalised, distinct, numberOrText } from "../../ui/words";
import { Schedule } from "./Schedule";
import { isEntries, listAt, type Path, scope, valueAt } from "./scope";
import { Amount, asText, Spread } from "./settings";

function PartyRow({ path, onRemove }: { path: Path; onRemove?: () => void }): VNode {
  const { get, set } = scope.value;
  const size = asText(get([...path, "size"]));
  const hasStayPerGuest = get([...path, "stay_per_guest"]) !== undefined;
  return (
    <li class="row top">
      <div class="fields small grow" role="group" aria-label={`Parties of ${size}`}>
        <Field
          label="Parties of"
          value={size}
          onCommit={(typed) => set([...path, "size"], numberOrText(typed))}
        />
        <Schedule path={[...path, "share"]} label="Share" otherwise="0" />
        <Spread path={[...path, "stay"]} label="Stay" />
        {hasStayPerGuest && (
          <Amount path={[...path, "stay_per_guest"]} label="Plus, a guest" unit="min" />
        )}
        <Amount
          path={[...path, "planned_stay"]}
          label="The host allows"
          unit="min"
          otherwise="Stay"
        />
        <Amount path={[...path, "spend"]} label="Spend a guest" otherwise="0" />
      </div>
      {onRemove && (
        <Button look="quiet" icon="close" label={`Remove parties of ${size}`} onClick={onRemove} />
      )}
    </li>
  );
}

function Wishes({ name }: { name: "section" | "kind" }): VNode | null {
  const written = scope.value.get(["preferences", name]);
  const onFloor = restaurant.value.plan.tables.map(({ table }) => table[name].toLowerCase());
  const words = distinct([...onFloor, ...Object.keys(isEntries(written) ? written : {}), "any"]);
  if (words.length <= 2 && written === undefined) return null;
  return (
    <Group label={name === "section" ? "Asking for a section" : "Asking for a kind of table"}>
      <div class="fields small">
        {words.map((word) => (
          <Field
            key={word}
            label={word === "any" ? "No wish" : capitalised(word)}
            isNumeric
            placeholder={word === "any" && written === undefined ? "100" : "0"}
            value={asText(valueAt(written, [word]))}
            onCommit={(typed) => {
              const weight = typed === "" ? 0 : numberOrText(typed);
              const rest = typeof weight === "number" ? Math.max(100 - weight, 0) : 0;
              const weights = isEntries(written) ? written : { any: rest };
              return scope.value.set(["preferences", name], { ...weights, [word]: weight });
            }}
          />
        ))}
      </div>
    </Group>
  );
}

export function Parties(): VNode {
  const { get, set, varies, service } = scope.value;
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  if (varies(["parties"])) {
    return (
      <Panel title="Parties" about="They differ by shift. Pick a shift above to change them." />
    );
  }
  const rows = listAt(get(["parties"]));
  const add = (): void => {
    const sizes = rows.flatMap((row) => asText(valueAt(row, ["size"])).match(/\d+/g) ?? []);
    const last = rows.at(-1);
    const size = Math.max(...sizes.map(Number)) + 1;
    const row = { ...(isEntries(last) ? last : {}), size, share: 1 };
    setFaults(set(["parties", String(rows.length)], row));
  };
  return (
    <Panel
      title="Parties"
      about="Shares need not add up to 100. About two stays in three are within “give or take” of the average."
      tools={
        <Button icon="plus" onClick={add}>
          Add a size
        </Button>
      }
    >
      <Faults faults={faults} />
      <ul class="lines">
        {rows.map((_, position) => {
          const path = ["parties", String(position)];
          const remove = (): void => setFaults(set(path, null));
          return (
            <PartyRow key={position} path={path} onRemove={rows.length > 1 ? remove : undefined} />
          );
        })}
      </ul>
      <Folded title="Wishes, and stays that change through the evening">
        <p class="muted">A party that asks for a place sits only there. These are shares too.</p>
        <Wishes name="section" />
        <Wishes name="kind" />
        {service && (
          <div class="fields">
            <Schedule path={["service", "stay_factor"]} label="Multiply stays by" otherwise="1" />
          </div>
        )}
      </Folded>
    </Panel>
  );
}
