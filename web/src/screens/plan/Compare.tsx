// The restaurant as it has been changed, against the one that was kept as today's.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { changedScenario } from "../../engine/scenarios";
import { Task } from "../../engine/task";
import type { Source } from "../../generated/types";
import { asking, project, questions, remember, revise } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { onSwitch } from "../../state/shelf";
import { Button, LinkButton } from "../../ui/Button";
import { Panel } from "../../ui/Layout";
import { NumberField } from "../../ui/NumberField";
import { SaveButton } from "../../ui/SaveButton";
import { TaskView, useStudy } from "../../ui/TaskView";

const TITLE = "Is my change better than today?";

const comparison = new Task();
onSwitch(() => comparison.clear());

/** A comparison calls its cases by their names. */
function named(name: string, toml: string): Source {
  const text = changedScenario(toml, [{ kind: "value", path: ["name"], value: name }]).toml;
  return { toml: { name, text } };
}

export function Compare(): VNode {
  const { scenario, today } = project.value;
  const isChanged = scenario !== today;
  const cases = useMemo(
    () => ({ base: named("Today", today), others: [named("The change", scenario)] }),
    [today, scenario],
  );
  useStudy(comparison, isChanged ? asking({ study: "compare", ...cases }) : null);
  if (!isChanged) {
    return (
      <Panel
        title={TITLE}
        about="Your restaurant is kept as today's, just as it is now. Change something and come back: both will meet the same guests, so even a small difference shows."
      >
        <div class="row">
          <LinkButton look="primary" href={addressOf("floor")}>
            Change the floor
          </LinkButton>
          <LinkButton href={addressOf("rules")}>Change guests and rules</LinkButton>
        </div>
      </Panel>
    );
  }
  return (
    <>
      <Panel
        title={TITLE}
        about="“Today” is your restaurant as you opened it, or as you last kept it. If your changes only corrected the model, keep them as today's."
      >
        <div class="row">
          <Button onClick={() => revise({ today: scenario })}>Keep this as today's</Button>
          <Button onClick={() => revise({ scenario: today })}>Go back to today's</Button>
        </div>
      </Panel>
      <TaskView task={comparison} doing="Comparing">
        <SaveButton task={comparison} ending="-comparison.html" />
      </TaskView>
    </>
  );
}

const whatIf = new Task();

onSwitch(() => whatIf.clear());

export function Busier(): VNode {
  const [{ scenario }, { busier }] = [project.value, questions.value];
  const cases = useMemo(() => {
    const changed = changedScenario(scenario, [{ kind: "demand", factor: 1 + busier / 100 }]).toml;
    const name = busier < 0 ? `${-busier}% quieter` : `${busier}% busier`;
    return { base: named("the usual demand", scenario), others: [named(name, changed)] };
  }, [scenario, busier]);
  useStudy(whatIf, asking({ study: "compare", ...cases }));
  return (
    <>
      <Panel
        title="What if we are busier?"
        about="The same floor and rules, with more guests who want a table. A figure below 0 means fewer."
      >
        <div class="short">
          <NumberField
            label="Busier by"
            unit="%"
            value={busier}
            bounds={{ least: -90, most: 300 }}
            onCommit={(percent) => remember({ busier: percent })}
          />
        </div>
      </Panel>
      <TaskView task={whatIf} doing="Playing both">
        <SaveButton task={whatIf} ending="-busier.html" />
      </TaskView>
    </>
  );
}
