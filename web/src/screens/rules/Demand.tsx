// Walk-ins and bookings.

import type { VNode } from "preact";

import { Panel } from "../../ui/Layout";
import { Curve } from "./Curve";
import { Schedule } from "./Schedule";
import { scope } from "./scope";
import { Amount, Optional, Pick, Share, Spread, Times } from "./settings";

const BY_SHIFT = "Pick a shift above to change how many come, and when.";

export function WalkIns(): VNode {
  const { service } = scope.value;
  return (
    <Panel title="Walk-ins" about={service ? "Count those who leave unserved too." : BY_SHIFT}>
      {service && <Curve service={service} kind="walk_ins" />}
      <div class="fields">
        <Spread path={["walk_ins", "patience"]} label="They give up after" otherwise="Never" />
        <Amount
          path={["walk_ins", "max_waiting"]}
          label="The waiting list holds"
          unit="parties"
          otherwise="No limit"
        />
        <Share
          path={["walk_ins", "night_cv"]}
          label="Nights differ by"
          otherwise="0"
          hint="As with weather or a match."
        />
      </div>
    </Panel>
  );
}

export function Bookings(): VNode {
  const { service } = scope.value;
  return (
    <Optional
      name="bookings"
      title="Bookings"
      about={service ? "Requests go by the time that the caller wants." : BY_SHIFT}
      question="We take bookings"
      first={{ per_hour: 4, flexibility: 30 }}
    >
      {service && <Curve service={service} kind="requests" />}
      <div class="fields">
        <Amount path={["bookings", "slot"]} label="A slot every" unit="min" otherwise="15" />
        <Amount
          path={["bookings", "flexibility"]}
          label="A caller will shift by"
          unit="min"
          otherwise="0"
        />
        <Schedule
          path={["bookings", "pacing"]}
          label="Most covers in a slot"
          otherwise="No limit"
        />
        <Share path={["bookings", "no_show"]} label="No-shows" otherwise="0" />
        <Spread path={["bookings", "late"]} label="They come late by" otherwise="0" dist="normal" />
        <Amount
          path={["bookings", "grace"]}
          label="A table is held for"
          unit="min"
          otherwise="15"
        />
        <Spread path={["bookings", "patience"]} label="They give up after" otherwise="Never" />
        <Amount path={["bookings", "overbook"]} label="Overbook by" unit="covers" otherwise="0" />
        <Times
          path={["bookings", "times"]}
          label="Fixed sittings"
          otherwise="None"
          hint="Such as 18:00, 20:30."
        />
        <Pick
          path={["bookings", "assign"]}
          label="A booking's table"
          titles={{ pooled: "May be changed", locked: "Never changes" }}
        />
      </div>
    </Optional>
  );
}
