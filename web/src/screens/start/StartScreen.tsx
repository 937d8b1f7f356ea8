import type { VNode } from "preact";

import { EXAMPLES } from "../../state/examples";
import type { Holding } from "../../state/holding";
import { newProject, type Project } from "../../state/project";
import { project } from "../../state/restaurant";
import { areResultsOutdated, results } from "../../state/results";
import { addressOf, go, route } from "../../state/route";
import { removeFromShelf, shelf, switchTo, takeFromShelf } from "../../state/shelf";
import { Button, LinkButton } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Icon } from "../../ui/Icon";
import { Panel, Screen } from "../../ui/Layout";
import { KeyFigures } from "../../ui/Report";
import { MaybeOutdated, TaskStatus } from "../../ui/TaskView";
import { Doubts } from "../results/Doubts";
import { Questions } from "./Questions";

function open(next: Project): void {
  switchTo(next);
  go("results");
}

function OpenRestaurant(): VNode {
  const page = results.answer?.outline?.page;
  const isExample = project.value.origin === "example";
  return (
    <Panel
      title={isExample ? "What you get, for an invented restaurant" : "Where you left off"}
      tools={
        <>
          <LinkButton href={addressOf("watch")}>Watch an evening</LinkButton>
          <LinkButton href={addressOf("results")}>See all results</LinkButton>
        </>
      }
    >
      <TaskStatus task={results} doing="Playing the services" />
      {page && (
        <MaybeOutdated isOutdated={areResultsOutdated.value}>
          <p class="finding">{page.finding}</p>
          <KeyFigures figures={page.key_figures} />
          <Doubts />
        </MaybeOutdated>
      )}
    </Panel>
  );
}

const ORIGINS: Record<Project["origin"], string> = {
  example: "an example",
  adapted: "from an example",
  questions: "from your answers",
  exports: "from your exports",
  file: "from a file",
};

function about({ origin, today, scenario }: Project): string {
  return ORIGINS[origin] + (today === scenario ? "" : ", with changes on trial");
}

function Shelved({ holding }: { holding: Holding }): VNode {
  const { name, project, at } = holding.card.value;
  const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const reopen = (): void => void takeFromShelf(holding).then(() => go("results"));
  return (
    <li class="row">
      <p class="grow">
        <b>{name}</b>{" "}
        <span class="muted">
          {about(project)}, {when.format(at)}
        </span>
      </p>
      <Button label={`Open ${name}`} onClick={reopen}>
        Open
      </Button>
      <ConfirmButton
        question="Delete it for good, with its exports, books, logs and any running service?"
        onConfirm={() => void removeFromShelf(holding)}
      >
        Delete
      </ConfirmButton>
    </li>
  );
}

function Shelf(): VNode | null {
  if (shelf.value.length === 0) return null;
  return (
    <Panel title="Your other restaurants" about="Each is put here when you open another.">
      <ul class="lines">
        {shelf.value.map((holding) => (
          <Shelved key={holding.id} holding={holding} />
        ))}
      </ul>
    </Panel>
  );
}

export function StartScreen(): VNode {
  if (route.value.tab === "questions") return <Questions />;
  return (
    <Screen
      title="See how your restaurant will run, before you change it"
      lead="maitre plays a thousand services on your floor. It shows who waits, who leaves, and which tables would serve them better."
    >
      <div class="columns">
        <DropZone
          title="Drop in your exports"
          about="Orders from your till, or bookings, as CSV, Excel or JSON. A restaurant that you saved from maitre opens here too. Nothing leaves this computer."
        >
          <FilePicker look="primary">Choose files</FilePicker>
        </DropZone>
        <div class="drop-zone solid stack">
          <Icon name="rules" />
          <div>
            <h2>No exports at hand?</h2>
            <p class="muted">
              Give your tables, your hours and how busy you are. maitre assumes the rest, and you
              can correct it later.
            </p>
          </div>
          <div class="row">
            <LinkButton href={addressOf("start", "questions")}>Answer a few questions</LinkButton>
          </div>
        </div>
      </div>
      <OpenRestaurant />
      <Shelf />
      <Panel title="Or open an example" about="All of them are invented.">
        <div class="examples">
          {EXAMPLES.map(({ title, about, toml }) => (
            <button key={title} type="button" onClick={() => open(newProject(toml, "example"))}>
              <b>{title}</b> <span class="muted">{about}</span>
            </button>
          ))}
        </div>
      </Panel>
    </Screen>
  );
}
