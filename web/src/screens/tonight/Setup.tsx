// Which service it is, and which tables are closed for it.

import type { VNode } from "preact";

import { chosenService, closedTables, todays, tonight, updateTonight } from "../../state/tonight";
import { Chip } from "../../ui/Button";
import { ActionMenu, Menu } from "../../ui/Menu";
import { toggled } from "../../ui/words";

function close(id: string, isClosed: boolean): void {
  updateTonight({ closed: toggled(tonight.value.closed, id, isClosed) });
}

/** `shift` is the one that would start now. */
export function Setup({ shift: next }: { shift: string }): VNode {
  const { services, plan } = todays.value;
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
      <ActionMenu
        label="Close a table"
        isLabelHidden
        prompt="Close a table…"
        choices={open.map((id) => ({ value: id, title: `Table ${id}` }))}
        onCommit={(id) => close(id, true)}
      />
      {shifts.length > 1 && (
        <Menu
          label="Shift"
          isLabelHidden
          value={chosenService.value?.shift?.name ?? ""}
          choices={[
            {
              value: "",
              title: chosenService.value ? "The shift by the clock" : `By the clock: ${next}`,
            },
            ...shifts.map((name) => ({ value: name, title: name })),
          ]}
          onCommit={(shift) => updateTonight({ shift: shift || null })}
        />
      )}
    </div>
  );
}
