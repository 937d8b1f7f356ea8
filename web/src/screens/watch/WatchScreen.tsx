import { computed } from "@preact/signals";
import type { VNode } from "preact";

import { Task } from "../../engine/task";
import type { Mood } from "../../generated/types";
import { asking, questions, remember, restaurant, scenario } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { onSwitch } from "../../state/shelf";
import { Button, LinkButton } from "../../ui/Button";
import { choicesOf, Segments } from "../../ui/Field";
import { Screen } from "../../ui/Layout";
import { ShiftPicker } from "../../ui/ShiftPicker";
import { MaybeOutdated, TaskStatus, useStudy } from "../../ui/TaskView";
import { Doubts } from "../results/Doubts";
import { Player } from "./Player";

const MOODS: Record<Mood, string> = {
  typical: "A typical night",
  bad: "A bad night",
  easy: "An easy night",
};

const LEADS: Record<Mood, string> = {
  typical: "About half of all nights go better than this one, and half go worse.",
  bad: "About one night in ten goes as badly as this one, or worse.",
  easy: "About one night in ten goes as smoothly as this one.",
};

const night = new Task();
onSwitch(() => night.clear());
const pick = computed(() => questions.value.night);

export function WatchScreen(): VNode {
  const { services, plan } = restaurant.value;
  const { mood, another } = pick.value;
  const service = services.find(({ shift }) => shift?.name === pick.value.shift) ?? services[0];
  const shift = service?.shift?.name ?? null;
  const question = asking({ study: "night", toml: scenario.value, shift, mood, another });
  useStudy(night, question);
  const change = (changes: Partial<typeof pick.value>): void => {
    remember({ night: { ...pick.value, another: 0, ...changes } });
  };
  const played = night.answer?.night;
  return (
    <Screen
      title="Watch an evening"
      lead={LEADS[mood]}
      next={<LinkButton href={addressOf("plan")}>Find what to change</LinkButton>}
    >
      <div class="row">
        <ShiftPicker value={shift ?? ""} onPick={(name) => change({ shift: name })} />
        <Segments
          label="Which night"
          value={mood}
          choices={choicesOf(MOODS)}
          onPick={(picked) => change({ mood: picked })}
        />
        <Button onClick={() => change({ another: another + 1 })}>Another like it</Button>
      </div>
      <Doubts />
      <TaskStatus task={night} doing="Finding the night" />
      {played && service && (
        <MaybeOutdated isOutdated={night.isBusy}>
          <Player
            key={JSON.stringify(night.study.value?.request)}
            night={played}
            plan={plan}
            opens={service.opens}
          />
        </MaybeOutdated>
      )}
    </Screen>
  );
}
