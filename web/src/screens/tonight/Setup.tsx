// Which service it is, and which tables are closed for it.

import type { VNode } from "preact";

import { restaurant } from "../../state/restaurant";
import { chosenService, closedTables, tonight } from "../../state/tonight";
import { Chip } from "../../ui/Button";
import { Menu } from "../../ui/Field";
import { toggled } from "../../ui/words";

function close(id: string, isClosed: boolean): void {
  tonight.update({ closed: toggled(closedTables.value, id, isClosed) });
}

export function Setup(): VNode {
  const { services, plan } = restaurant.value;
  const shifts = services.flatMap(({ shift }) => shift?.name ?? []);
  const ids = plan.tables.map(({ table }) => table.id);
  const open = ids.filter((id) => !closedTables.value.includes(id));
  return (
    <div class="row">
      {closedTables.value.length > 0 && (
        <ul class="row" aria-label="Closed tables">
          {closedTables.value.map((id) => (
            <Chip key={id} text={`${id} is closed`} onRemove={() => close(id, false)} />
          ))}
        </ul>
      )}
      <Menu
        label="Close a table"
        isLabelHidden
        value=""
        choices={[
          { value: "", title: "Close a table…" },
          ...open.map((id) => ({ value: id, title: `Table ${id}` })),
        ]}
        onCommit={(id) => close(id, true)}
      />
      {shifts.length > 1 && (
        <Menu
          label="Shift"
          isLabelHidden
          value={chosenService.value?.shift?.name ?? ""}
          choices={[
            { value: "", title: "Pick the shift…" },
            ...shifts.map((name) => ({ value: name, title: name })),
          ]}
          onCommit={(shift) => tonight.update({ shift: shift || null })}
        />
      )}
    </div>
  );
}
