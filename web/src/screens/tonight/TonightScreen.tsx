import type { VNode } from "preact";

import { hasTrialFloor, project, revise } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Screen, Tabs } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { BookTab } from "./BookTab";
import { RoomTab } from "./RoomTab";
import { Setup } from "./Setup";

function TrialFloor(): VNode {
  const { scenario, today } = project.value;
  return (
    <Notice tone="warning">
      <p>
        <b>These answers are for the tables that you are trying out,</b> which are not today's.
      </p>
      <div class="row">
        <Button onClick={() => revise({ today: scenario })}>They stand like this now</Button>
        <Button onClick={() => revise({ scenario: today })}>Go back to today's</Button>
      </div>
    </Notice>
  );
}

export function TonightScreen(): VNode {
  return (
    <Screen title="Tonight" lead="For the host's stand." next={<Setup />}>
      {hasTrialFloor.value && <TrialFloor />}
      <Tabs
        screen="tonight"
        tabs={[
          { id: "", title: "The book", View: BookTab },
          { id: "room", title: "Quote a wait", View: RoomTab },
        ]}
      />
    </Screen>
  );
}
