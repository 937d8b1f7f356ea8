// The parties that are seated, waiting or still to come, typed in by hand.

import type { VNode } from "preact";

import type { Diagnostic } from "../../generated/types";
import type { Present } from "../../state/belongings";
import { possibleServices, tonight, updateTonight } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { hoursOf } from "../../ui/clock";
import { ClockField } from "../../ui/ClockField";
import { choicesOf, Field, FieldFault } from "../../ui/Field";
import { Menu } from "../../ui/Menu";

const STATUSES = choicesOf<Present["status"]>({
  seated: "Seated at",
  waiting: "Waiting since",
  booked: "Booked for",
});

interface RowProps {
  party: Present;
  line: number;
  faults: Diagnostic[];
}

function Row({ party, line, faults }: RowProps): VNode {
  const change = (changes: Partial<Present>): void => {
    const { room } = tonight.value;
    updateTonight({ room: room.with(line - 1, { ...party, ...changes }) });
  };
  const remove = (): void => updateTonight({ room: tonight.value.room.toSpliced(line - 1, 1) });
  return (
    <li>
      <div class="present">
        <span class="muted">{line}</span>
        <Menu
          label={`Status, line ${line}`}
          isLabelHidden
          value={party.status}
          choices={STATUSES}
          onCommit={(status) => change({ status })}
        />
        <ClockField
          hours={hoursOf(possibleServices.value)}
          label={`Time, line ${line}`}
          isLabelHidden
          value={party.time}
          onCommit={(time) => change({ time })}
        />
        <Field
          label={`Guests, line ${line}`}
          isLabelHidden
          isNumeric
          value={party.size}
          onCommit={(size) => change({ size })}
        />
        <Field
          label={`Table, line ${line}`}
          isLabelHidden
          value={party.tables}
          onCommit={(tables) => change({ tables })}
        />
        <Button look="quiet" icon="close" label={`Remove line ${line}`} onClick={remove} />
      </div>
      <FieldFault faults={faults} />
    </li>
  );
}

/** Each of the `faults` shows at its line. */
export function RoomList({ faults }: { faults: Diagnostic[] }): VNode {
  const { room } = tonight.value;
  if (room.length === 0) return <p class="muted">The room is empty. Add those who are there.</p>;
  return (
    <ol class="stack tight">
      <li class="present muted" aria-hidden="true">
        <span>Line</span>
        <span>Status</span>
        <span>Time</span>
        <span>Guests</span>
        <span>Table</span>
      </li>
      {room.map((party, position) => (
        <Row
          key={position}
          party={party}
          line={position + 1}
          faults={faults.filter(({ line }) => line === position + 1)}
        />
      ))}
    </ol>
  );
}
