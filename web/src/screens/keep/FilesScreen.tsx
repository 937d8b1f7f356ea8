import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import { plainFault } from "../../engine/faults";
import { sourceOf } from "../../engine/question";
import { RunningStudy } from "../../engine/study";
import type { Diagnostic } from "../../generated/types";
import { forgetEverything } from "../../state/everything";
import { asking, project, scenario, settings } from "../../state/restaurant";
import { results } from "../../state/results";
import { addressOf } from "../../state/route";
import { IS_STORE_PUBLIC } from "../../state/saved";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Menu } from "../../ui/Menu";
import { FilePicker } from "../../ui/FilePicker";
import { Panel, Screen } from "../../ui/Layout";
import { Faults, Notice } from "../../ui/Notice";
import { NumberField } from "../../ui/NumberField";
import { SaveButton, saveFrom, SlowButton } from "../../ui/SaveButton";
import { fileNameFor, save } from "../../ui/saving";
import { TaskStatus } from "../../ui/TaskView";

const RECORDED_RUNS = [
  { value: "1", title: "The first run" },
  { value: "10", title: "The first 10 runs" },
  { value: "100", title: "The first 100 runs" },
];

const KEPT = IS_STORE_PUBLIC
  ? "This page is opened from disk, where other pages on this computer can read what it stores. So it stores no export, book, name or note, and a reload forgets them. It does store your restaurants, with the names and comments that you write in them: put no person's name there."
  : "Exports and books are read on this computer, and this browser keeps a copy. It is asked to keep that for good, but Safari may still erase it after a week with no visit, unless maitre is on the home screen.";

const NOT_ERASED = plainFault(
  "the browser did not erase all of it; clear this page's site data in its settings",
);

async function saveRecords(runs: number): Promise<void> {
  const { request } = asking({ study: "simulate", scenario: sourceOf(scenario.value) });
  const study = await new RunningStudy({ ...request, runs }, []).finish();
  try {
    await saveFrom(study, "records", "-records.csv");
  } finally {
    study.release();
  }
}

function Item(props: { title: string; about: string; children: ComponentChildren }): VNode {
  return (
    <li class="row">
      <div class="grow">
        <h3>{props.title}</h3>
        <p class="muted">{props.about}</p>
      </div>
      <div class="row">{props.children}</div>
    </li>
  );
}

function Downloads(): VNode {
  const [recorded, setRecorded] = useState("1");
  const { today, draft } = project.value;
  return (
    <Panel title="Save as files">
      <TaskStatus task={results} doing="Playing the services" />
      {draft !== null && (
        <Notice tone="warning">
          <p>
            <b>You have typed text that is not applied,</b> and these files leave it out.{" "}
            <a href={addressOf("rules", "text")}>Apply or discard it</a> first.
          </p>
        </Notice>
      )}
      <ul class="lines">
        <Item
          title="The restaurant"
          about="Its floor, guests and rules. Open it on another computer, or keep it as a backup."
        >
          <FilePicker>Open one</FilePicker>
          <Button
            look="primary"
            icon="keep"
            onClick={() => save(fileNameFor(".toml"), scenario.value)}
          >
            Save the restaurant
          </Button>
        </Item>
        {today !== scenario.value && (
          <Item
            title="Today's restaurant"
            about="As it was before the changes that you are trying. The file above has only the changed one."
          >
            <Button icon="keep" onClick={() => save(fileNameFor("-today.toml"), today)}>
              Save today's
            </Button>
          </Item>
        )}
        <Item title="The report" about="All results on one page, to mail or print.">
          <SaveButton task={results} ending="-report.html" />
        </Item>
        <Item title="The charts" about="Pictures for slides and documents, in one zip file.">
          <SaveButton task={results} download="charts" ending="-charts.zip">
            Save the charts
          </SaveButton>
        </Item>
        <Item title="The figures" about="CSV is for a spreadsheet, and JSON for a program.">
          <SaveButton task={results} download="csv" ending="-figures.csv">
            Save as CSV
          </SaveButton>
          <SaveButton task={results} download="json" ending="-figures.json">
            Save as JSON
          </SaveButton>
        </Item>
        <Item title="The records" about="A row for each party: its wait, its tables and its bill.">
          <Menu
            label="Runs to record"
            isLabelHidden
            value={recorded}
            choices={RECORDED_RUNS}
            onCommit={(runs) => setRecorded(runs)}
          />
          <SlowButton icon="keep" work={() => saveRecords(Number(recorded))}>
            Save the records
          </SlowButton>
        </Item>
      </ul>
    </Panel>
  );
}

export function FilesScreen(): VNode {
  const { runs, seed } = settings.value;
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  return (
    <Screen
      title="Files"
      lead="This browser remembers your restaurants as you go. Clearing its history erases them, so save a file too."
    >
      <Downloads />
      <Panel
        title="How the figures are made"
        about="A run is one service, or one week of them, with guests drawn by chance."
      >
        <div class="fields">
          <NumberField
            label="Runs"
            hint="More runs give steadier figures, and take longer."
            value={runs}
            bounds={{ least: 1, most: 1_000_000, isWhole: true }}
            onCommit={(runs) => settings.update({ runs })}
          />
          <NumberField
            label="Seed"
            hint="Another seed draws other guests."
            value={seed}
            bounds={{ least: 0, most: Number.MAX_SAFE_INTEGER, isWhole: true }}
            onCommit={(seed) => settings.update({ seed })}
          />
        </div>
        <p class="muted">
          The command line gives the same figures for the saved restaurant:{" "}
          <code>{`maitre simulate ${fileNameFor(".toml")} --runs ${runs} --seed ${seed}`}</code>
        </p>
      </Panel>
      <Panel
        title="Your guests' data"
        about={`${KEPT} The page is forbidden to send anything anywhere.`}
      >
        <ConfirmButton
          question="Erase every restaurant, export and book from this browser?"
          onConfirm={() => void forgetEverything().catch(() => setFaults([NOT_ERASED]))}
        >
          Forget everything
        </ConfirmButton>
        <Faults faults={faults} />
      </Panel>
    </Screen>
  );
}
