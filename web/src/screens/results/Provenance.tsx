import type { VNode } from "preact";

import type { Project } from "../../state/project";
import { project, restaurant } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { Notice } from "../../ui/Notice";
import { NotStored } from "../../ui/NotStored";
import { counted } from "../../ui/words";

const GUESSES: Partial<Record<Project["origin"], string>> = {
  questions:
    "This restaurant began from a few answers, so party sizes, stays, spend and patience were assumed.",
  exports:
    "This model was made from your exports. A till shows nobody who left without a table, so the parties not served, and what a change would win back, are rough. Tables, joins and patience may be guesses too.",
  adapted: "This restaurant began as an example, so the settings that you have left are invented.",
};

function Guesses(): VNode | null {
  const guesses = GUESSES[project.value.origin];
  if (!guesses) return null;
  return (
    <Notice tone="info">
      <p>
        {guesses} Check them under <a href={addressOf("floor")}>Floor</a> and{" "}
        <a href={addressOf("rules")}>Guests and rules</a>.
      </p>
    </Notice>
  );
}

function StandIns(): VNode | null {
  const { tables, sections } = project.value.standIns;
  const onFloor = restaurant.value.plan.tables.flatMap(({ table }) => [table.id, table.section]);
  const renamed = [...sections, ...tables].filter(({ from }) => onFloor.includes(from));
  const [first] = renamed;
  if (!first) return null;
  return (
    <NotStored>
      <b>A reload will not keep {counted(renamed.length, "name")} from your exports:</b> “
      {first.from}” will be “{first.to}”, since such a name might be a person's.{" "}
      <a href={addressOf("keep")}>Save the restaurant</a> to have it whole.
    </NotStored>
  );
}

/** Says so wherever the figures rest on guesses. A model's doubts are part of each result. */
export function Provenance(): VNode {
  return (
    <>
      <Guesses />
      <StandIns />
    </>
  );
}
