import type { VNode } from "preact";

import { possibleServices, typedTime } from "../../state/tonight";
import { hoursOf } from "../../ui/clock";
import { ClockField } from "../../ui/ClockField";

export function TimeNow({ value }: { value: string | null }): VNode {
  const set = (time: string | null): void => {
    typedTime.value = time;
  };
  return (
    <div class="short">
      <ClockField
        label="The time now"
        placeholder="Not open"
        hours={hoursOf(possibleServices.value)}
        value={value ?? ""}
        onCommit={set}
        onEmpty={set}
      />
    </div>
  );
}
