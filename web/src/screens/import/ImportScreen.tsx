import type { VNode } from "preact";

import { ofExports } from "../../engine/question";
import { clearExports, exported, removeExport, tryExampleExports } from "../../state/exports";
import { asking } from "../../state/restaurant";
import { Button, Chip } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Panel, Screen, Tabs } from "../../ui/Layout";
import { NotStored } from "../../ui/NotStored";
import { Blocks, Details, Headline, Points } from "../../ui/Report";
import { SaveButton } from "../../ui/SaveButton";
import { MaybeOutdated, useStudy } from "../../ui/TaskView";
import { useReader } from "../reading/Reader";
import { Corrections, ReadingEditor, SetAside } from "../reading/ReadingEditor";
import { Scope } from "./Scope";
import { fit, reader, source } from "./studies";
import { Verdict } from "./Verdict";

function HowRead(): VNode {
  const page = reader.inspection.answer?.reading?.page;
  return (
    <>
      {reader.columns(source().reading).length > 0 && (
        <Panel title="What each column was read as" about="If one is wrong, pick another.">
          <ReadingEditor reader={reader} source={source()} />
        </Panel>
      )}
      <Scope />
      {page && (
        <MaybeOutdated isOutdated={reader.inspection.isBusy}>
          <Panel title="What was found" about="Hold it against what you know.">
            <Points points={page.worth_knowing} />
            <Blocks blocks={page.blocks} />
            <SetAside reader={reader} />
          </Panel>
        </MaybeOutdated>
      )}
    </>
  );
}

function BesideHistory(): VNode {
  const outline = fit.answer?.outline;
  if (!outline) return <p class="muted">The model shows here once the files can be read.</p>;
  return (
    <MaybeOutdated isOutdated={fit.isBusy}>
      <Headline page={outline.page}>
        <SaveButton task={fit} ending="-model.html" />
      </Headline>
      <Details outline={outline} />
    </MaybeOutdated>
  );
}

function Imported(): VNode {
  const { files, reading, services, floor } = exported.value;
  useReader(reader, source());
  const isUnreadable = ["failed", "cancelled"].includes(reader.inspection.status.value);
  const options = { ...ofExports(files, floor), ...reading, ...services };
  useStudy(fit, isUnreadable ? null : asking({ study: "fit", ...options }, files));
  return (
    <>
      <Panel
        title="Your files"
        about={reader.inspection.answer?.reading?.page.finding}
        tools={
          <>
            <FilePicker>Add files</FilePicker>
            <ConfirmButton
              question="The files and your corrections will go."
              onConfirm={clearExports}
            >
              Remove all
            </ConfirmButton>
          </>
        }
      >
        <ul class="row" aria-label="Files">
          {files.map((file) => (
            <Chip key={file.name} text={file.name} onRemove={() => removeExport(file)} />
          ))}
        </ul>
        <Corrections source={source()} />
      </Panel>
      <NotStored>
        <b>A reload will not keep these files or your corrections,</b> but it keeps a model that you
        use.
      </NotStored>
      <Verdict />
      <Tabs
        screen="import"
        tabs={[
          { id: "", title: "How the files were read", View: HowRead },
          { id: "model", title: "The model beside your history", View: BesideHistory },
        ]}
      />
    </>
  );
}

export function ImportScreen(): VNode {
  return (
    <Screen
      title="Import"
      lead="maitre makes a model of your restaurant from its history, and tests the model against it."
    >
      {exported.value.files.length > 0 ? (
        <Imported />
      ) : (
        <DropZone
          title="Drop your exports here"
          about="Orders from your till or bookings, as CSV, Excel or JSON, just as they come. Eight weeks or more is best. Each row needs a time and a number of guests. Nothing leaves this computer."
        >
          <FilePicker look="primary">Choose files</FilePicker>
          <Button onClick={tryExampleExports}>Try invented exports</Button>
        </DropZone>
      )}
    </Screen>
  );
}
