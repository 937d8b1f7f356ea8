// The review of the exports, which needs no model.

import type { VNode } from "preact";

import { ofExports } from "../../engine/question";
import { exported } from "../../state/exports";
import { asking } from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { LinkButton } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { SaveButton } from "../../ui/SaveButton";
import { TaskView, useStudy } from "../../ui/TaskView";
import { readingRemedies } from "../reading/remedies";
import { DateFields } from "./DateFields";
import { changeDate, reader, review, source } from "./studies";

export function WhatHappened(): VNode {
  const { files, reading, services, floor } = exported.value;
  const period = { since: services.since, until: services.until, change: changeDate.value };
  useStudy(
    review,
    asking({ study: "review", ...ofExports(files, floor), ...reading, ...period }, files),
  );
  return (
    <>
      <div class="fields">
        <DateFields overview={reader.inspection.answer?.reading?.overview} />
        <Field
          label="Date of a change"
          placeholder="YYYY-MM-DD"
          value={changeDate.value ?? ""}
          onCommit={(typed) => void (changeDate.value = typed || null)}
        />
      </div>
      <TaskView
        task={review}
        doing="Reading your files"
        remedyView={readingRemedies(reader, source())}
      >
        <SaveButton task={review} ending="-review.html" />
        <SaveButton task={review} download="csv" ending="-review.csv">
          Save the figures
        </SaveButton>
        <SaveButton task={review} download="json" ending="-review.json">
          Save as JSON
        </SaveButton>
        <LinkButton href={addressOf("import", "model")}>Make a model, to try changes</LinkButton>
      </TaskView>
    </>
  );
}
