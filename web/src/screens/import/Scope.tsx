// Which sections, dates and tables the model is made from.

import type { VNode } from "preact";

import type { Overview, Services } from "../../generated/types";
import { exported } from "../../state/exports";
import { asking, isUntouchedExample, project, restaurant, scenario } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Field, Group, Tick } from "../../ui/Field";
import { Panel } from "../../ui/Layout";
import { useStudy } from "../../ui/TaskView";
import { counted, toggled } from "../../ui/words";
import { reader, unfiltered } from "./studies";

function Sections({ overview }: { overview: Overview }): VNode | null {
  const { reading } = exported.value;
  const header = overview.columns.find(({ field }) => field === "section")?.header;
  if (header === undefined || overview.sections.length < 2) return null;
  const pick = (filter: string, isOn: boolean): void =>
    exported.update({ reading: { ...reading, filters: toggled(reading.filters, filter, isOn) } });
  return (
    <Group label="Only these sections">
      <div class="row">
        {overview.sections.map(({ name, parties }) => (
          <Tick
            key={name}
            label={`${name} (${counted(parties, "party", "parties")})`}
            isOn={reading.filters.includes(`${header}=${name}`)}
            onCommit={(isOn) => pick(`${header}=${name}`, isOn)}
          />
        ))}
      </div>
      <p class="hint">
        With none ticked, maitre takes all but those where guests behave very differently, and says
        so above.
      </p>
    </Group>
  );
}

export function OwnFloorButton(): VNode | null {
  if (isUntouchedExample(project.value)) return null;
  return (
    <Button onClick={() => exported.update({ floor: scenario.value })}>
      Use the tables of “{restaurant.value.name}”
    </Button>
  );
}

export function Scope(): VNode {
  const { files, reading, services, floor } = exported.value;
  const isFiltered = reading.filters.length > 0;
  const whole = { ...reading, filters: [] };
  useStudy(unfiltered, isFiltered ? asking({ study: "inspect", reading: whole }, files) : null);
  const overview = (unfiltered.answer ?? reader.inspection.answer)?.reading?.overview;
  const bound = (key: keyof Services) => (typed: string) =>
    exported.update({ services: { ...services, [key]: typed || null } });
  return (
    <Panel
      title="What the model is made from"
      about="Leave out a bar that has no host, or the weeks before a refit."
    >
      {overview && <Sections overview={overview} />}
      <div class="fields">
        <Field
          label="First date"
          placeholder={overview?.dates[0]?.name}
          value={services.since ?? ""}
          onCommit={bound("since")}
        />
        <Field
          label="Last date"
          placeholder={overview?.dates.at(-1)?.name}
          value={services.until ?? ""}
          onCommit={bound("until")}
        />
        <Field
          label="From this time of day"
          placeholder="Any"
          value={services.from ?? ""}
          onCommit={bound("from")}
        />
        <Field
          label="Until this time of day"
          placeholder="Any"
          value={services.to ?? ""}
          onCommit={bound("to")}
        />
      </div>
      <Group label="Tables">
        <div class="row">
          <p>
            {floor === null
              ? "They are worked out from the files. If you draw your own under Floor, the model can keep those."
              : "They are those of a floor of your own, with its rules."}
          </p>
          {floor !== scenario.value && <OwnFloorButton />}
          {floor !== null && (
            <Button onClick={() => exported.update({ floor: null })}>
              Work them out from the files
            </Button>
          )}
        </div>
      </Group>
    </Panel>
  );
}
