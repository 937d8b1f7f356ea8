// A first restaurant, from what a manager knows by heart.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { attempt, plainFault } from "../../engine/faults";
import { starterScenario } from "../../engine/scenarios";
import type { Diagnostic, Starter } from "../../generated/types";
import { newProject } from "../../state/project";
import { project, restaurant, revise } from "../../state/restaurant";
import { addressOf, go } from "../../state/route";
import { switchTo } from "../../state/shelf";
import { Button, LinkButton } from "../../ui/Button";
import { ClockField } from "../../ui/ClockField";
import { Field } from "../../ui/Field";
import { Panel, Screen } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { NumberField } from "../../ui/NumberField";
import { PERCENT } from "../../ui/numbers";
import { counted } from "../../ui/words";

const TABLE_SIZES = [2, 4, 6, 8];

interface Answers extends Omit<Starter, "tables" | "booked"> {
  /** One for each of `TABLE_SIZES`. */
  counts: number[];
  bookedPercent: number;
}

const answers = signal<Answers>({
  name: "My restaurant",
  counts: [10, 8, 2, 0],
  covers: null,
  bookedPercent: 0,
  opens: "17:00",
  last_arrival: "22:00",
});

function answer(changes: Partial<Answers>): void {
  answers.value = { ...answers.value, ...changes };
}

function starterOf({ counts, bookedPercent, ...rest }: Answers): Starter {
  const groups = TABLE_SIZES.map((seats, position) => `${counts[position] ?? 0}x${seats}`);
  const tables = groups.filter((group) => !group.startsWith("0x")).join(",");
  return { ...rest, tables, booked: bookedPercent / 100 };
}

/** An answer is taken only if a restaurant can be made with it. */
function answerIfSound(changes: Partial<Answers>): Diagnostic[] {
  return attempt(() => {
    starterScenario({ ...starterOf({ ...answers.value, ...changes }), tables: "1x2" });
    answer(changes);
  });
}

function finish(): Diagnostic[] {
  const starter = starterOf(answers.value);
  if (starter.tables === "") return [plainFault("give at least one table")];
  return attempt(() => {
    const made = newProject(starterScenario(starter).toml, "questions");
    // Other answers for the same restaurant are an edit of it, which Undo takes back.
    if (project.value.origin === "questions" && restaurant.value.name === starter.name)
      revise(made);
    else switchTo(made);
    go("results");
  });
}

export function Questions(): VNode {
  const { name, counts, covers, bookedPercent, opens, last_arrival } = answers.value;
  const seats = TABLE_SIZES.reduce(
    (sum, size, position) => sum + size * (counts[position] ?? 0),
    0,
  );
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const form = useRef<HTMLDivElement>(null);
  const onFinish = (): void => {
    const refused = form.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    if (refused) refused.focus();
    else setFaults(finish());
  };
  return (
    <Screen title="A few questions" lead="Rough answers will do. You can change all of it later.">
      <div class="stack narrow" ref={form}>
        <Panel title="What is it called, and when is it open?">
          <div class="fields">
            <Field label="Name" value={name} onCommit={(name) => answerIfSound({ name })} />
            <ClockField
              hours={{}}
              label="Opens"
              value={opens}
              onCommit={(opens) => answerIfSound({ opens })}
            />
            <ClockField
              hours={{ opens }}
              label="Last guests come"
              value={last_arrival}
              onCommit={(last_arrival) => answerIfSound({ last_arrival })}
            />
          </div>
        </Panel>
        <Panel
          title="How many tables do you have?"
          about={`That makes ${counted(seats, "seat")}. Booths, counters and other sizes come later, on your floor.`}
        >
          <div class="fields small">
            {TABLE_SIZES.map((size, position) => (
              <NumberField
                key={size}
                label={`Tables for ${size}`}
                value={counts[position] ?? 0}
                bounds={{ least: 0, most: 1000, isWhole: true }}
                onCommit={(count) => answer({ counts: counts.with(position, count) })}
                onEmpty={() => answer({ counts: counts.with(position, 0) })}
              />
            ))}
          </div>
        </Panel>
        <Panel title="How busy is a good service?">
          <div class="fields">
            <NumberField
              label="Guests who want a table"
              hint="Count those whom you turn away too."
              placeholder={String(2 * seats)}
              value={covers}
              bounds={{ least: 1, most: 100_000 }}
              onCommit={(covers) => answer({ covers })}
              onEmpty={() => answer({ covers: null })}
            />
            <NumberField
              label="Of those, how many book"
              unit="%"
              value={bookedPercent}
              bounds={PERCENT}
              onCommit={(bookedPercent) => answer({ bookedPercent })}
              onEmpty={() => answer({ bookedPercent: 0 })}
            />
          </div>
        </Panel>
        <Faults faults={faults} />
        <div class="row">
          <Button look="primary" onClick={onFinish}>
            Show my results
          </Button>
          <LinkButton look="quiet" href={addressOf("start")}>
            Back
          </LinkButton>
        </div>
      </div>
    </Screen>
  );
}
