// Which tables can be pushed together.

import type { VNode } from "preact";

import type { Diagnostic, PlacedTable } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { Button, Chip } from "../../ui/Button";
import { Group } from "../../ui/Field";
import { ActionMenu } from "../../ui/Menu";
import { act, editFloor, floorFaults, idsOf, selected } from "./editing";

function join(tables: PlacedTable[]): Diagnostic[] {
  const seats = tables.reduce((sum, { table }) => sum + table.seats, 0);
  return editFloor([{ edit: "join", ids: idsOf(tables), seats }]);
}

export function Joins(): VNode {
  const { plan } = restaurant.value;
  const chosen = selected.value;
  const links = plan.links.filter(({ tables }) => idsOf(chosen).some((id) => tables.includes(id)));
  const pairs = links.filter(({ tables }) => tables.length === 2);
  const taken = [...idsOf(chosen), ...pairs.flatMap(({ tables }) => tables)];
  const others = plan.tables.filter(({ table }) => !taken.includes(table.id) && !table.shared);
  const longest = Math.max(...chosen.map(({ table }) => table.join_max));
  return (
    <Group label="Pushed together for large parties">
      <div class="stack tight">
        {links.length > 0 && (
          <ul class="row">
            {links.map(({ tables, seats }) => (
              <Chip
                key={tables.join()}
                text={`${tables.join(" + ")} for ${seats}`}
                onRemove={() => act([{ edit: "part", ids: tables }])}
              />
            ))}
          </ul>
        )}
        {longest > 1 && <p class="hint">Up to {longest} neighbours in this row can be joined.</p>}
        {chosen.length > 1 ? (
          <Button onClick={() => (floorFaults.value = join(chosen))}>
            Let these {chosen.length} be joined
          </Button>
        ) : (
          <ActionMenu
            label="Join with"
            isLabelHidden
            prompt="Join with…"
            choices={idsOf(others).map((id) => ({ value: id, title: `Table ${id}` }))}
            onCommit={(id) => join([...chosen, ...others.filter(({ table }) => table.id === id)])}
          />
        )}
      </div>
    </Group>
  );
}
