import type { VNode } from "preact";

import { project, revise } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Screen, Tabs } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { BookTab } from "./BookTab";
import { RoomTab } from "./RoomTab";
import { Setup } from "./Setup";

function Trial(): VNode | null {
  const { scenario, today } = project.value;
  if (scenario === today) return null;
  return (
    <Notice tone="warning">
      <p>
        <b>These answers are for today's restaurant,</b> without the changes that you are trying
        out.
      </p>
      <div class="row">
        <Button onClick={() => revise({ today: scenario })}>Make the changes today's</Button>
      </div>
    </Notice>
  );
}

export function TonightScreen(): VNode {
  return (
    <Screen title="Tonight" lead="For the host's stand." next={<Setup />}>
      <Trial />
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
