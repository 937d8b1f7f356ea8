// Whether the model agrees with the history, and the way on from there.

import type { VNode } from "preact";

import { ofExports } from "../../engine/question";
import type { Answer, Diagnostic, Remedy } from "../../generated/types";
import { exported, openModel, updateExports } from "../../state/exports";
import { newProject } from "../../state/project";
import { asking } from "../../state/restaurant";
import { addressOf, go, route } from "../../state/route";
import { Button, LinkButton } from "../../ui/Button";
import { actionOf, Faults, Notice } from "../../ui/Notice";
import { MaybeOutdated, TaskStatus, useStudy } from "../../ui/TaskView";
import { readingRemedies } from "../reading/remedies";
import { OwnFloorButton } from "./Scope";
import { fit, isUnreadable, reader, source } from "./studies";

function remedyView(remedy: Remedy, fault: Diagnostic): VNode | null {
  const [since] = remedy.values;
  if (remedy.setting === "since" && since !== undefined) {
    const services = { ...exported.value.services, since };
    return (
      <div class="row">
        <span>{actionOf(remedy)}:</span>
        <Button onClick={() => updateExports({ services })}>Begin on {since}</Button>
      </div>
    );
  }
  if (remedy.setting === "week") {
    const services = { ...exported.value.services, week: true };
    return (
      <div class="row">
        <Button onClick={() => updateExports({ services })}>Find all shifts</Button>
      </div>
    );
  }
  if (remedy.setting === "scenario") {
    // The reader asks for a scenario for the sake of its hours, and the fit for its tables.
    const needsHours = reader.inspection.status.value === "failed";
    return (
      <div class="row">
        <span>Give your {needsHours ? "hours" : "tables"}, and then come back here:</span>
        <LinkButton href={addressOf("start", "questions")}>Answer a few questions</LinkButton>
        <OwnFloorButton withHours={needsHours} />
      </div>
    );
  }
  return readingRemedies(reader, source())(remedy, fault);
}

function adopt({ proposal }: Answer): void {
  if (!proposal) return;
  const origin = exported.value.isExample ? "example" : "exports";
  openModel(newProject(proposal.toml, origin));
  go("results");
}

/** The model is fitted once this is on view. The reading's own faults come first, since the fit would only repeat them. */
export function Verdict(): VNode {
  const { files, reading, services, floor } = exported.value;
  const options = { ...ofExports(files, floor), ...reading, ...services };
  useStudy(fit, isUnreadable() ? null : asking({ study: "fit", ...options }, files));
  const { inspection } = reader;
  const { answer } = fit;
  const isRead = inspection.status.value === "done";
  const warnings = (answer ?? inspection.answer)?.warnings ?? [];
  return (
    <>
      {isRead ? (
        <TaskStatus task={fit} doing="Making a model, and testing it" remedyView={remedyView} />
      ) : (
        <TaskStatus task={inspection} doing="Reading your files" remedyView={remedyView} />
      )}
      {answer?.outline && (
        <MaybeOutdated isOutdated={!isRead || fit.isBusy}>
          <Notice tone={answer.is_sound ? "good" : "warning"}>
            <h2 class="finding">{answer.outline.page.finding}</h2>
            <div class="row">
              <Button
                look={answer.is_sound ? "primary" : "plain"}
                disabled={!isRead || fit.isBusy}
                onClick={() => adopt(answer)}
              >
                {answer.is_sound ? "Use this model" : "Use this model all the same"}
              </Button>
              {route.value.tab !== "model" && (
                <a href={addressOf("import", "model")}>See it beside your history</a>
              )}
            </div>
          </Notice>
        </MaybeOutdated>
      )}
      <Faults tone="warning" faults={warnings} remedyView={remedyView} />
    </>
  );
}
