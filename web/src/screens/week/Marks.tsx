// The functions and events of the coming days.

import type { VNode } from "preact";

import type { Markable, MarkableDay, SideRoom } from "../../generated/types";
import type { Mark } from "../../state/belongings";
import { Field, Tick } from "../../ui/Field";
import { Menu } from "../../ui/Menu";
import { coming, NO_MARK, updateComing } from "./asking";

const GUESTS = [
  { value: "0", title: "Shut" },
  { value: "0.5", title: "Half as many" },
  { value: "0.8", title: "20% fewer" },
  { value: "1", title: "As usual" },
  { value: "1.1", title: "10% more" },
  { value: "1.2", title: "20% more" },
  { value: "1.4", title: "40% more" },
  { value: "1.7", title: "70% more" },
  { value: "2", title: "Twice as many" },
];

function DayMarks({ day, markable }: { day: MarkableDay; markable: Markable }): VNode {
  const mark = coming().marks[day.date] ?? NO_MARK;
  const change = (changes: Partial<Mark>): void =>
    updateComing({ marks: { ...coming().marks, [day.date]: { ...mark, ...changes } } });
  const hire = ({ name, tables }: SideRoom, isHired: boolean): void =>
    change({ rooms: { ...mark.rooms, [name]: isHired ? tables : [] } });
  return (
    <div class="marks" role="group" aria-label={day.title}>
      <b>{day.title}</b>
      <Menu
        label="Guests"
        isLabelHidden
        value={String(mark.guests)}
        choices={GUESTS}
        onCommit={(guests) => change({ guests: Number(guests) })}
      />
      {markable.side_rooms.map((room) => (
        <Tick
          key={room.name}
          label={`Function at tables ${room.name}`}
          isOn={Boolean(mark.rooms[room.name]?.length)}
          onCommit={(isOn) => hire(room, isOn)}
        />
      ))}
      {markable.has_tables && (
        <Field
          label="Other tables that a function has"
          isLabelHidden
          placeholder={markable.side_rooms.length > 0 ? "Other tables" : "Tables for a function"}
          value={mark.tables}
          onCommit={(tables) => change({ tables })}
        />
      )}
    </div>
  );
}

export function Marks({ markable }: { markable: Markable }): VNode {
  return (
    <div class="stack tight">
      {markable.days.map((day) => (
        <DayMarks key={day.date} day={day} markable={markable} />
      ))}
    </div>
  );
}
