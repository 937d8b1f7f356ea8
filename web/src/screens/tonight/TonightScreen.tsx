import type { VNode } from "preact";

import { Screen, Tabs } from "../../ui/Layout";
import { BookTab } from "./BookTab";
import { RoomTab } from "./RoomTab";
import { Setup } from "./Setup";

export function TonightScreen(): VNode {
  return (
    <Screen title="Tonight" lead="For the host's stand." next={<Setup />}>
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
