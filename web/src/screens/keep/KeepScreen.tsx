import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import { RunningStudy } from "../../engine/study";
import { forgetEverything } from "../../state/everything";
import { asking, project, scenario, work } from "../../state/restaurant";
import { results } from "../../state/results";
import { addressOf } from "../../state/route";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Menu } from "../../ui/Field";
import { FilePicker } from "../../ui/FilePicker";
import { Panel, Screen } from "../../ui/Layout";
import { NumberField } from "../../ui/NumberField";
import { SaveButton, saveFrom, SlowButton } from "../../ui/SaveButton";
import { fileNameFor, save } from "../../ui/saving";
import { TaskStatus } from "../../ui/TaskView";

const RECORDED_RUNS = [
  { value: "1", title: "The first run" },
  { value: "10", title: "The first 10 runs" },
  { value: "100", title: "The first 100 runs" },
];

async function saveRecords(runs: number): Promise<void> {
  const { request } = asking({ study: "simulate", toml: scenario.value });
  const study = await new RunningStudy({ ...request, runs }, []).finish();
  try {
    await saveFrom(study, "records", "-records.csv");
  } finally {
    study.release();
  }
}

async function forget(): Promise<void> {
  await forgetEverything();
  // A reload also drops what the screens and the workers still hold of the user's files.
  location.hash = addressOf("start");
  location.reload();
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
  const { today } = project.value;
  return (
    <Panel title="Save as files">
      <TaskStatus task={results} doing="Playing the services" />
      <ul class="lines">
        <Item
          title="The restaurant"
          about="Its floor, guests and rules. Open it on another computer, or keep it as a backup."
        >
          <FilePicker accept=".toml">Open one</FilePicker>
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

export function KeepScreen(): VNode {
  const { runs, seed } = work.value;
  return (
    <Screen
      title="Keep"
      lead="This browser remembers your work as you go. Clearing its history erases that, so save a file too."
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
            onCommit={(runs) => work.update({ runs })}
          />
          <NumberField
            label="Seed"
            hint="Another seed draws other guests."
            value={seed}
            bounds={{ least: 0, most: Number.MAX_SAFE_INTEGER, isWhole: true }}
            onCommit={(seed) => work.update({ seed })}
          />
        </div>
        <p class="muted">
          The command line gives the same figures for the saved restaurant:{" "}
          <code>{`maitre simulate ${fileNameFor(".toml")} --runs ${runs} --seed ${seed}`}</code>
        </p>
      </Panel>
      <Panel
        title="Your guests' data"
        about="Exports and books are read on this computer, and this browser keeps a copy until you remove it. The page is forbidden to send anything anywhere."
      >
        <ConfirmButton
          question="Erase every restaurant, export and book from this browser?"
          onConfirm={() => void forget()}
        >
          Forget everything
        </ConfirmButton>
      </Panel>
    </Screen>
  );
}
