import type { VNode } from "preact";

import { Screen, Tabs } from "../../ui/Layout";
import { Provenance } from "../results/Provenance";
import { Busier, Compare } from "./Compare";
import { FromExports, hasOwnExports } from "./FromExports";
import { Advise, BestMix, Capacity, Tune } from "./searches";

export function PlanScreen(): VNode {
  const hasExports = hasOwnExports();
  const afterEdits = { id: "edited", title: "What to change, after my edits", View: Advise };
  return (
    <Screen title="Plan" lead="Try a change here before you try it on your guests.">
      <Provenance />
      <Tabs
        screen="plan"
        tabs={[
          { id: "", title: "What to change", View: hasExports ? FromExports : Advise },
          ...(hasExports ? [afterEdits] : []),
          { id: "compare", title: "Compare with today", View: Compare },
          { id: "busier", title: "If we are busier", View: Busier },
          { id: "capacity", title: "Capacity", View: Capacity },
          { id: "mix", title: "Mix of tables", View: BestMix },
          { id: "rules", title: "House rules", View: Tune },
        ]}
      />
    </Screen>
  );
}
