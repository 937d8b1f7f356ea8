// The questions that maitre searches for an answer to.

import type { VNode } from "preact";

import { sourceOf } from "../../engine/question";
import { Task } from "../../engine/task";
import { questions, remember, restaurant, scenario } from "../../state/restaurant";
import { perRestaurant } from "../../state/shelf";
import { Field, Group, Tick } from "../../ui/Field";
import { NumberField } from "../../ui/NumberField";
import { PERCENT } from "../../ui/numbers";
import { distinct, listOf, tidy, toggled } from "../../ui/words";
import { Search } from "./Search";

const advice = perRestaurant(() => new Task());

export function Advise(): VNode {
  return (
    <Search
      task={advice()}
      question={{ study: "advise", exports: [sourceOf(scenario.value)] }}
      title="What should I change?"
      about="maitre tries other tables, house rules, a quicker reset and, if you have given them, the servers and the kitchen. It lists what pays, best first. To take only the tables or only the rules, use their own tabs. A whole week can take a minute or two."
      action="Make me a plan"
      doing="Trying changes"
      ending="-plan.html"
    />
  );
}

const tuning = perRestaurant(() => new Task());

export function Tune(): VNode {
  return (
    <Search
      task={tuning()}
      question={{ study: "tune", scenario: sourceOf(scenario.value) }}
      title="Which house rules earn the most?"
      about="The tables stay as they are. maitre tries who sits next, which tables to keep free, and how to pace the book."
      action="Find the best rules"
      doing="Trying rules"
      ending="-rules.html"
    />
  );
}

const capacity = perRestaurant(() => new Task());

export function Capacity(): VNode {
  const { limits } = questions.value;
  const { wait, unserved } = limits;
  const limit = (changes: Partial<typeof limits>): void =>
    remember({ limits: { ...limits, ...changes } });
  const targets = [];
  if (wait !== null) targets.push(`wait_p90<=${wait}`);
  if (unserved !== null) targets.push(`unserved_share<=${tidy(unserved / 100)}`);
  return (
    <Search
      task={capacity()}
      question={{
        study: "sweep",
        scenario: sourceOf(scenario.value),
        vary: ["demand=0.5:2:0.1"],
        targets,
      }}
      title="How busy can we get?"
      about="maitre plays everything from half of today's guests to twice as many, and finds where your limits are passed."
      action="Draw the curve"
      doing="Playing busier and quieter services"
      ending="-capacity.html"
    >
      <div class="fields wide">
        <NumberField
          label="Nine parties in ten sit within"
          unit="min"
          placeholder="No limit"
          value={wait}
          bounds={{ least: 0, most: 600 }}
          onCommit={(wait) => limit({ wait })}
          onEmpty={() => limit({ wait: null })}
        />
        <NumberField
          label="Parties not served, at most"
          unit="%"
          placeholder="No limit"
          value={unserved}
          bounds={PERCENT}
          onCommit={(unserved) => limit({ unserved })}
          onEmpty={() => limit({ unserved: null })}
        />
      </div>
    </Search>
  );
}

const mix = perRestaurant(() => new Task());

export function BestMix(): VNode {
  const settings = questions.value.mix;
  const tables = restaurant.value.plan.tables.map(({ table }) => table);
  const today = tables.filter(({ shared }) => !shared).map(({ seats }) => seats);
  const ascending = (sizes: number[]): number[] => distinct(sizes).sort((one, next) => one - next);
  const booths = tables.filter(({ kind }) => kind.toLowerCase() === "booth").map(({ id }) => id);
  const { join, max_changes } = settings;
  const sizes = ascending(settings.sizes ?? [2, 4, 6, ...today]);
  const keep = settings.keep ?? booths;
  const set = (changes: Partial<typeof settings>): void =>
    remember({ mix: { ...settings, ...changes } });
  return (
    <Search
      task={mix()}
      question={{
        study: "optimize",
        scenario: sourceOf(scenario.value),
        sizes,
        keep,
        join,
        max_changes,
      }}
      title="What is the best mix of tables?"
      about="maitre keeps your number of seats, and races other mixes on the same guests. It does not know whether they fit your floor."
      action="Find the best mix"
      doing="Racing mixes"
      ending="-mix.html"
      obstacle={sizes.length === 0 ? "Tick at least one size of table." : undefined}
    >
      <Group label="Sizes of table to choose from">
        <div class="row">
          {ascending([2, 3, 4, 6, 8, 10, ...today, ...sizes]).map((size) => (
            <Tick
              key={size}
              label={`For ${size}`}
              isOn={sizes.includes(size)}
              onCommit={(isOn) => set({ sizes: toggled(sizes, size, isOn) })}
            />
          ))}
        </div>
      </Group>
      <div class="fields wide">
        <Field
          label="Tables that must stay"
          placeholder="None"
          hint="Their names, with commas."
          value={keep.join(", ")}
          onCommit={(typed) => set({ keep: listOf(typed) })}
        />
        <NumberField
          label="Most tables to take out"
          placeholder="Any number"
          value={max_changes}
          bounds={{ least: 1, most: 4096, isWhole: true }}
          onCommit={(most) => set({ max_changes: most })}
          onEmpty={() => set({ max_changes: null })}
        />
        <NumberField
          label="Most tables pushed together"
          placeholder="As today"
          value={join}
          bounds={{ least: 1, most: 10, isWhole: true }}
          onCommit={(most) => set({ join: most })}
          onEmpty={() => set({ join: null })}
        />
      </div>
    </Search>
  );
}
