// A study on a screen: its progress, its faults and its answer.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Asking, Task } from "../engine/task";
import type { Page } from "../generated/types";
import { Button } from "./Button";
import { Faults, Notice, type RemedyView } from "./Notice";
import { Details, Headline } from "./Report";

/** Keeps `task` answering this question, or none, while the screen is on view. */
export function useStudy(task: Task, asking: Asking | null): void {
  useLayoutEffect(() => {
    if (asking && !task.wasAsked(asking)) void task.run(asking);
    if (!asking && task.status.peek() !== "idle") task.clear();
  });
}

interface StatusProps {
  task: Task;
  /** Such as "Reading your files". */
  doing: string;
  remedyView?: RemedyView;
  /** By default it asks the same again. */
  onRetry?: () => void;
}

function Busy({ task, doing }: StatusProps): VNode {
  const progress = task.progress.value;
  const isKnown = progress !== null && progress.total > 0;
  return (
    // Over an earlier answer it floats, so that the answer does not jump.
    <div class={`busy ${task.answer ? "floating" : ""}`}>
      <span role="status">{doing}…</span>
      {isKnown ? (
        <progress key="known" aria-label={doing} value={progress.done} max={progress.total} />
      ) : (
        <progress key="unknown" aria-label={doing} />
      )}
      <Button onClick={() => task.cancel()}>Cancel</Button>
    </div>
  );
}

export function TaskStatus(props: StatusProps): VNode | null {
  const { task, remedyView } = props;
  switch (task.status.value) {
    case "busy":
      return <Busy {...props} />;
    case "failed":
      return <Faults faults={task.faults.value} remedyView={remedyView} />;
    case "cancelled":
      return (
        <Notice tone="info">
          <div class="row spread">
            <p>Cancelled. Nothing was changed.</p>
            <Button onClick={props.onRetry ?? (() => task.retry())}>Try again</Button>
          </div>
        </Notice>
      );
    default:
      return null;
  }
}

interface OutdatedProps {
  isOutdated: boolean;
  children: ComponentChildren;
}

/** An answer that is about to be replaced is faded, so that nobody acts on it. */
export function MaybeOutdated({ isOutdated, children }: OutdatedProps): VNode {
  return (
    <div class={`stack answer ${isOutdated ? "outdated" : ""}`} aria-busy={isOutdated}>
      {children}
    </div>
  );
}

interface TaskViewProps extends StatusProps {
  /** The heading of a card that the screen shows in its own way. */
  without?: string;
  /** What can be done with the answer. */
  children?: ComponentChildren;
}

function withoutCard(page: Page, heading: string | undefined): Page {
  return { ...page, cards: page.cards.filter((card) => card.heading !== heading) };
}

export function TaskView({ children, without, ...status }: TaskViewProps): VNode {
  const { answer, isBusy } = status.task;
  const warnings = answer?.warnings.filter(({ severity }) => severity !== "note") ?? [];
  const notes = answer?.warnings.filter(({ severity }) => severity === "note") ?? [];
  return (
    <>
      <TaskStatus {...status} />
      {answer?.outline && (
        <MaybeOutdated isOutdated={isBusy}>
          <Faults tone="warning" faults={warnings} remedyView={status.remedyView} />
          <Headline page={withoutCard(answer.outline.page, without)}>{children}</Headline>
          <Details outline={answer.outline}>
            {notes.length > 0 && (
              <Faults tone="info" faults={notes} remedyView={status.remedyView} />
            )}
          </Details>
        </MaybeOutdated>
      )}
    </>
  );
}
