// Which sections, dates and tables the model is made from.

import type { VNode } from "preact";

import { plainFault } from "../../engine/faults";
import type { Overview, Services } from "../../generated/types";
import { exported } from "../../state/exports";
import { asking, restaurant, scenario } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { Field, Group, Tick } from "../../ui/Field";
import { Panel } from "../../ui/Layout";
import { useStudy } from "../../ui/TaskView";
import { counted, toggled } from "../../ui/words";
import { sidesOf } from "../reading/corrections";
import { reader, unfiltered } from "./studies";

function Sections({ overview }: { overview: Overview }): VNode | null {
  const { reading } = exported.value;
  const header = overview.columns.find(({ field }) => field === "section")?.header;
  if (header === undefined || overview.sections.length < 2) return null;
  const all = overview.sections.map(({ name }) => name);
  const isOfSections = (filter: string): boolean => sidesOf(filter).name === header;
  const named = reading.filters.filter(isOfSections).map((filter) => sidesOf(filter).given);
  const picked = named.length > 0 ? named : all;

  const pick = (sections: string[]): void => {
    const filters = reading.filters.filter((filter) => !isOfSections(filter));
    if (sections.length < all.length) filters.push(...sections.map((name) => `${header}=${name}`));
    exported.update({ reading: { ...reading, filters } });
  };
  return (
    <Group label="Sections">
      <div class="row">
        {overview.sections.map(({ name, parties }) => (
          <Tick
            key={name}
            label={`${name} (${counted(parties, "party", "parties")})`}
            isOn={picked.includes(name)}
            onCommit={(isOn) => {
              const sections = toggled(picked, name, isOn);
              if (sections.length === 0) return [plainFault("keep at least one")];
              pick(sections);
              return [];
            }}
          />
        ))}
      </div>
    </Group>
  );
}

export function OwnFloorButton(): VNode {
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
              ? "They are worked out from the files. If you have drawn your own, the model can keep those."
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
