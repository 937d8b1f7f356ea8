import type { VNode } from "preact";

import { clearExports, exported, removeExport, tryExampleExports } from "../../state/exports";
import { Button, Chip } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { DropZone, FilePicker } from "../../ui/FilePicker";
import { Panel, Screen, Tabs } from "../../ui/Layout";
import { NotStored } from "../../ui/NotStored";
import { Blocks, Details, Headline, Points } from "../../ui/Report";
import { SaveButton } from "../../ui/SaveButton";
import { MaybeOutdated } from "../../ui/TaskView";
import { useReader } from "../reading/Reader";
import { Corrections, ReadingEditor, SetAside } from "../reading/ReadingEditor";
import { Scope } from "./Scope";
import { fit, isUnreadable, reader, source } from "./studies";
import { Verdict } from "./Verdict";
import { WhatHappened } from "./WhatHappened";

function HowRead(): VNode {
  const page = reader.inspection.answer?.reading?.page;
  return (
    <>
      <Verdict />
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
            <Blocks blocks={[...page.blocks, ...page.notes]} />
            <SetAside reader={reader} />
            <div class="row">
              <SaveButton task={reader.inspection} download="json" ending="-reading.json">
                Save as JSON
              </SaveButton>
            </div>
          </Panel>
        </MaybeOutdated>
      )}
    </>
  );
}

function BesideHistory(): VNode {
  const outline = fit.answer?.outline;
  return (
    <>
      <Verdict />
      {outline && (
        <MaybeOutdated isOutdated={fit.isBusy}>
          <Headline page={outline.page}>
            <SaveButton task={fit} ending="-model.html" />
            <SaveButton task={fit} download="json" ending="-model.json">
              Save as JSON
            </SaveButton>
          </Headline>
          <Details outline={outline} />
        </MaybeOutdated>
      )}
    </>
  );
}

function Imported(): VNode {
  const { files } = exported.value;
  useReader(reader, source());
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
      <Tabs
        screen="import"
        tabs={[
          { id: "", title: "What happened", View: isUnreadable() ? HowRead : WhatHappened },
          { id: "reading", title: "How the files were read", View: HowRead },
          { id: "model", title: "The model beside your history", View: BesideHistory },
        ]}
      />
    </>
  );
}

export function ImportScreen(): VNode {
  return (
    <Screen
      title="What happened"
      lead="See what your exports show. Then make a model from them, to try changes on."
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
