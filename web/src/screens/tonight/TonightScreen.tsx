// What comes before and after a service. While one runs, the stand takes this screen's place.
import type { VNode } from "preact";

import { project, revise } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Screen } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { Book } from "./Book";
import { Logs } from "./Logs";
import { SavedRoom } from "./SavedRoom";
import { Starting } from "./Starting";

function Trial(): VNode | null {
  const { scenario, today } = project.value;
  if (scenario === today) return null;
  return (
    <Notice tone="warning">
      <p>
        <b>A service runs in today's restaurant,</b> without the changes that you are trying out.
      </p>
      <div class="row">
        <Button onClick={() => revise({ today: scenario })}>Make the changes today's</Button>
      </div>
    </Notice>
  );
}

export function TonightScreen(): VNode {
  return (
    <Screen title="Tonight" lead="Seat guests, quote waits and take bookings at the host's stand.">
      <Trial />
      <Starting />
      <Logs />
      <SavedRoom />
      <Book />
    </Screen>
  );
}
