import type { ComponentChildren, VNode } from "preact";

import { project } from "../../state/restaurant";
import { Screen, Tabs } from "../../ui/Layout";
import { ShiftPicker } from "../../ui/ShiftPicker";
import { LiveFigures } from "../results/LiveFigures";
import { AsText } from "./AsText";
import { Bookings, WalkIns } from "./Demand";
import { HouseRules, Kitchen, Money, Servers } from "./House";
import { Parties } from "./Parties";
import { pickedShift, scope, shiftPosition } from "./scope";
import { Shifts } from "./Shifts";

function ForShift({ children }: { children: ComponentChildren }): VNode {
  const isOneOfSeveral = shiftPosition.value >= 0;
  return (
    <>
      <ShiftPicker
        value={isOneOfSeveral ? pickedShift.value : ""}
        onPick={(name) => (pickedShift.value = name)}
        whole="All shifts"
      />
      {!scope.value.service && <p class="muted">What you set here holds for every shift.</p>}
      {isOneOfSeveral && (
        <p class="muted">
          What you set here holds for this shift alone. Outside the lists of parties and of kept
          tables, an empty field follows the week.
        </p>
      )}
      {/* A refused value must not linger in the same field of another shift. */}
      <div class="stack" key={shiftPosition.value}>
        {children}
      </div>
    </>
  );
}

function HoursTab(): VNode {
  return (
    <ForShift>
      <Shifts />
      <WalkIns />
      <Bookings />
    </ForShift>
  );
}

function PartiesTab(): VNode {
  return (
    <ForShift>
      <Parties />
    </ForShift>
  );
}

function HouseTab(): VNode {
  return (
    <ForShift>
      <HouseRules />
      <Kitchen />
      <Servers />
      {shiftPosition.value < 0 && <Money />}
    </ForShift>
  );
}

export function RulesScreen(): VNode {
  const textTitle = project.value.draft === null ? "As text" : "As text (not applied)";
  return (
    <Screen title="Guests and rules">
      <Tabs
        screen="rules"
        tabs={[
          { id: "", title: "Hours and arrivals", View: HoursTab },
          { id: "parties", title: "Parties and stays", View: PartiesTab },
          { id: "house", title: "House rules, kitchen and servers", View: HouseTab },
          { id: "text", title: textTitle, View: AsText },
        ]}
      />
      <LiveFigures />
    </Screen>
  );
}
