import type { VNode } from "preact";

import { updateTonight } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { actionOf, type RemedyView } from "../../ui/Notice";

/** `others`, and a button for each shift where one has to be picked. */
export function withShiftRemedy(others: RemedyView): RemedyView {
  return (remedy, fault): VNode | null => {
    if (remedy.setting !== "shift") return others(remedy, fault);
    return (
      <div class="row">
        <span>{actionOf(remedy)}:</span>
        {remedy.values.map((shift) => (
          <Button key={shift} onClick={() => updateTonight({ shift })}>
            {shift}
          </Button>
        ))}
      </div>
    );
  };
}
