import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { faultsOf } from "../../engine/faults";
import type { Diagnostic, Markable, Remedy } from "../../generated/types";
import { exported, tryExampleExports } from "../../state/exports";
import { readFile } from "../../state/files";
import { addressOf } from "../../state/route";
import { Button, Chip } from "../../ui/Button";
import { Field, FieldFault } from "../../ui/Field";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Panel, Screen } from "../../ui/Layout";
import { Faults, pointToControl } from "../../ui/Notice";
import { NumberField } from "../../ui/NumberField";
import { Blocks, ChartView, Headline } from "../../ui/Report";
import { SaveButton, SlowButton } from "../../ui/SaveButton";
import { print } from "../../ui/saving";
import { MaybeOutdated, TaskStatus } from "../../ui/TaskView";
import { coming, forecast, updateComing, wanted } from "./asking";
import { Marks } from "./Marks";

const NUMBERS = [
  { key: "ahead", label: "Days", usual: "7", bounds: { least: 1, most: 91, isWhole: true } },
  {
    key: "stint",
    label: "Shortest stint",
    usual: "4",
    unit: "hours",
    bounds: { least: 0.5, most: 12 },
  },
  {
    key: "parties_each",
    label: "Most parties for a server",
    usual: "From the exports",
    bounds: { least: 1, most: 1000, isWhole: true },
  },
] as const;

function remedyView(remedy: Remedy): VNode | null {
  const isOwn = ["start", ...NUMBERS.map(({ key }) => key)].includes(remedy.setting);
  if (isOwn) return pointToControl(remedy);
  return <a href={addressOf("import", "reading")}>Correct how the files are read</a>;
}

function Book(): VNode {
  const { book } = coming();
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const open = ([file]: File[]): void => {
    if (!file) return;
    setFaults([]);
    readFile(file).then(
      (opened) => updateComing({ book: opened }),
      (thrown: unknown) => setFaults(faultsOf(thrown)),
    );
  };
  if (book) {
    return (
      <ul class="row" aria-label="Bookings in hand">
        <Chip text={book.name} onRemove={() => updateComing({ book: null })} />
      </ul>
    );
  }
  return (
    <>
      <FilePicker onPick={open}>Add the bookings in hand</FilePicker>
      <FieldFault faults={faults} />
    </>
  );
}

function WhatYouKnow({ markable }: { markable: Markable | null }): VNode {
  const isStale = !forecast.wasAsked(wanted());
  return (
    <Panel
      title="What you know of these days"
      about="Mark every function, since the other days are then taken to have none."
      tools={<Book />}
    >
      {markable && <Marks markable={markable} />}
      <div class="fields">
        <Field
          type="date"
          label="First day"
          value={coming().start ?? ""}
          onCommit={(start) => updateComing({ start: start || null })}
        />
        {NUMBERS.map(({ key, usual, ...rest }) => (
          <NumberField
            key={key}
            {...rest}
            placeholder={usual}
            value={coming()[key]}
            onCommit={(figure) => updateComing({ [key]: figure })}
            onEmpty={() => updateComing({ [key]: null })}
          />
        ))}
      </div>
      <div class="row">
        <Button look="primary" disabled={!isStale} onClick={() => forecast.retry()}>
          Update the forecast
        </Button>
        {Object.keys(coming().marks).length > 0 && (
          <Button onClick={() => updateComing({ marks: {} })}>Clear the marks</Button>
        )}
      </div>
    </Panel>
  );
}

async function printPage(): Promise<void> {
  const page = (await forecast.settled?.files("report"))?.[0];
  if (page) print(page.text);
}

function Week(): VNode {
  // A year's forecast takes a while, so only the first is made unasked.
  useLayoutEffect(() => {
    if (forecast.status.peek() === "idle") forecast.retry();
  });
  const { answer } = forecast;
  // The marks stay within reach if one of them is refused.
  const markable = useRef<Markable | null>(null);
  markable.current = answer?.markable ?? markable.current;
  const isOutdated = forecast.isBusy || !forecast.wasAsked(wanted());
  const warnings = answer?.warnings.filter(({ severity }) => severity !== "note") ?? [];
  return (
    <>
      <TaskStatus task={forecast} doing="Forecasting" remedyView={remedyView} />
      {answer?.outline && (
        <MaybeOutdated isOutdated={isOutdated}>
          <Headline page={answer.outline.page}>
            <SlowButton icon="print" disabled={isOutdated} work={printPage}>
              Print the page
            </SlowButton>
            {!isOutdated && <SaveButton task={forecast} ending="-forecast.html" />}
          </Headline>
        </MaybeOutdated>
      )}
      {(markable.current !== null || !forecast.isBusy) && (
        <WhatYouKnow markable={markable.current} />
      )}
      {answer?.outline && (
        <MaybeOutdated isOutdated={isOutdated}>
          <Faults tone="warning" faults={warnings} remedyView={remedyView} />
          <Panel>
            <Blocks blocks={answer.outline.page.blocks} />
          </Panel>
          {answer.outline.charts.map((chart) => (
            <ChartView key={chart.name} chart={chart} />
          ))}
        </MaybeOutdated>
      )}
    </>
  );
}

export function WeekScreen(): VNode {
  const hasExports = exported.value.files.length > 0;
  return (
    <Screen
      title="Next week"
      lead="How many guests will come, and how many servers they need."
      next={hasExports && <FilePicker>Add the latest exports</FilePicker>}
    >
      {hasExports ? (
        <Week />
      ) : (
        <DropZone
          title="Drop your exports here"
          about="Orders or bookings of the last four weeks or more, up to yesterday. A year is best."
        >
          <FilePicker look="primary">Choose files</FilePicker>
          <Button onClick={tryExampleExports}>Try invented exports</Button>
        </DropZone>
      )}
    </Screen>
  );
}
