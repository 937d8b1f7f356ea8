// Which sections, dates and tables the model is made from.

import type { VNode } from "preact";

import { ofExports } from "../../engine/question";
import type { Overview, Services } from "../../generated/types";
import { exported, updateExports } from "../../state/exports";
import { isUntouchedExample } from "../../state/project";
import { asking, project, restaurant, scenario } from "../../state/restaurant";
import { Button } from "../../ui/Button";
import { ClockField } from "../../ui/ClockField";
import { Group, Tick } from "../../ui/Field";
import { Panel } from "../../ui/Layout";
import { useStudy } from "../../ui/TaskView";
import { counted, toggled } from "../../ui/words";
import { DateFields } from "./DateFields";
import { reader, source, unfiltered } from "./studies";

function Sections({ overview }: { overview: Overview }): VNode | null {
  const { reading } = exported.value;
  const header = overview.columns.find(({ field }) => field === "section")?.header;
  if (header === undefined || overview.sections.length < 2) return null;
  const pick = (filter: string, isOn: boolean): void =>
    updateExports({ reading: { ...reading, filters: toggled(reading.filters, filter, isOn) } });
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

/** With its hours, the files are fitted as its one service, in place of a week. */
export function OwnFloorButton({ withHours = false }: { withHours?: boolean }): VNode | null {
  if (isUntouchedExample(project.value)) return null;
  if (withHours && restaurant.value.services.length > 1) return null;
  const { services } = exported.value;
  const week = services.week && !withHours;
  return (
    <Button
      onClick={() => updateExports({ floor: scenario.value, services: { ...services, week } })}
    >
      Use the {withHours ? "hours and tables" : "tables"} of “{restaurant.value.name}”
    </Button>
  );
}

export function Scope(): VNode {
  const { files, reading, services, floor } = exported.value;
  const isFiltered = reading.filters.length > 0;
  const whole = { ...ofExports(files, source().floor ?? null), ...reading, filters: [] };
  useStudy(unfiltered, isFiltered ? asking({ study: "inspect", ...whole }, files) : null);
  const overview = (unfiltered.answer ?? reader.inspection.answer)?.reading?.overview;
  const bound = (key: keyof Services) => (typed: string | null) =>
    updateExports({ services: { ...services, [key]: typed || null } });
  return (
    <Panel
      title="What the model is made from"
      about="Leave out a bar that has no host, or the weeks before a refit."
    >
      {overview && <Sections overview={overview} />}
      <div class="fields">
        <DateFields overview={overview} />
        <ClockField
          hours={{}}
          onEmpty={bound("from")}
          label="From this time of day"
          placeholder="Any"
          value={services.from ?? ""}
          onCommit={bound("from")}
        />
        <ClockField
          hours={{ opens: services.from ?? undefined }}
          onEmpty={bound("to")}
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
            <Button
              onClick={() => updateExports({ floor: null, services: { ...services, week: true } })}
            >
              Work them out from the files
            </Button>
          )}
        </div>
      </Group>
    </Panel>
  );
}
