// Starting a service, or a rehearsal of one.
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Journal } from "../../generated/types";
import { deviceTime, minuteAt, minuteOn, type Occasion, occasionAt } from "../../state/clock";
import { PLAIN_READING } from "../../state/files";
import { start } from "../../state/live";
import { project } from "../../state/restaurant";
import { book, chosenService, closedTables, todays } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { ClockField } from "../../ui/ClockField";
import { Panel } from "../../ui/Layout";
import { TaskStatus } from "../../ui/TaskView";
import { remediesOf } from "./Book";
import { Setup } from "./Setup";
import { showAfresh } from "./stand/showing";
import { askingTheStand, opening } from "./studies";

const wholeMinute = computed(() => deviceTime.value - (deviceTime.value % 60_000));

const occasionNow = computed(() => {
  const services = chosenService.value ? [chosenService.value] : todays.value.services;
  return occasionAt(wholeMinute.value, services);
});

async function begin({ date, service }: Occasion, rehearsalFrom: number | null): Promise<void> {
  const shift = service.shift?.name ?? null;
  const empty: Journal = {
    scenario: project.value.today,
    shift,
    date,
    opening: [],
    taps: [],
    guests: {},
  };
  const { file, reading = PLAIN_READING, added = [] } = book.value ?? {};
  const question = {
    for: "opening",
    reading,
    added,
    closed: closedTables.value,
    is_rehearsal: rehearsalFrom !== null,
  } as const;
  const minute = rehearsalFrom ?? minuteOn(date, service, Date.now());
  const opened = (await opening.run(askingTheStand(empty, minute, question, file ? [file] : [])))
    ?.answer.stand?.opened;
  if (!opened) return;
  opening.clear();
  showAfresh(opened.warnings);
  start(opened.journal, rehearsalFrom);
}

export function Starting(): VNode | null {
  const [from, setFrom] = useState<string | null>(null);
  const occasion = occasionNow.value;
  if (!occasion) return null;
  const { date, service } = occasion;
  const day = new Date(date).toLocaleDateString("en-GB", {
    weekday: "long",
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  return (
    <Panel
      title={`${day}, for guests who come from ${service.opens} to ${service.last_arrival}`}
      about="A service goes by this device's clock. In a rehearsal you set the clock, and nothing is logged."
      tools={<Setup shift={service.shift?.name ?? ""} />}
    >
      <div class="row bottom spread">
        <Button
          look="primary"
          icon="watch"
          disabled={opening.isBusy}
          onClick={() => void begin(occasion, null)}
        >
          Start the service
        </Button>
        <div class="row bottom">
          <div class="short">
            <ClockField
              label="Rehearse from"
              hours={service}
              value={from ?? service.opens}
              onCommit={(time) => setFrom(time)}
            />
          </div>
          <Button
            disabled={opening.isBusy}
            onClick={() => void begin(occasion, minuteAt(from ?? service.opens, service))}
          >
            Rehearse
          </Button>
        </div>
      </div>
      <TaskStatus
        task={opening}
        doing="Opening the book"
        remedyView={book.value && remediesOf(book.value)}
      />
    </Panel>
  );
}
