// A study that is started by hand, and whose answer may be a changed restaurant.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { isSame } from "../../engine/same";
import type { Task } from "../../engine/task";
import { type Question, type Request, sourceOf, subjectOf } from "../../engine/question";
import {
  asking,
  project,
  questions,
  remember,
  restaurant,
  revise,
  scenario,
} from "../../state/restaurant";
import { addressOf } from "../../state/route";
import { Button, LinkButton } from "../../ui/Button";
import { Panel } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { SaveButton } from "../../ui/SaveButton";
import { TaskView } from "../../ui/TaskView";

interface SearchProps {
  task: Task;
  question: Question;
  title: string;
  about: string;
  /** The words on the button that starts it. */
  action: string;
  doing: string;
  /** What follows the restaurant's name in that of the report. */
  ending: string;
  /** Why it cannot start, if it cannot. */
  obstacle?: string;
  /** Its settings. */
  children?: ComponentChildren;
}

type Standing = "fresh" | "applied" | "outdated";

/** How the answer stands to the restaurant as it is now. */
function standingOf({ study }: Task): Standing {
  const question = study.value?.request.question;
  if (!question || isSame(subjectOf(question), sourceOf(scenario.value))) return "fresh";
  return study.value?.answer.proposal?.toml === scenario.value ? "applied" : "outdated";
}

export function Applied(): VNode {
  return (
    <Notice tone="good">
      <p>
        <b>Applied.</b> You are now trying these changes out. “Today” still means the restaurant
        without them, and Undo takes them back.
      </p>
      <div class="row">
        <LinkButton look="primary" href={addressOf("plan", "compare")}>
          Compare with today
        </LinkButton>
        <LinkButton href={addressOf("floor")}>See the floor</LinkButton>
      </div>
    </Notice>
  );
}

export function Search(props: SearchProps): VNode {
  const { task, question, title, about, action, doing, ending, obstacle, children } = props;
  const standing = standingOf(task);
  const proposal = task.settled?.answer.proposal;
  const isAChange = proposal && !isSame(proposal.document, restaurant.value.document);
  const wanted = asking(question);
  const isAnswered = task.settled !== null && task.wasAsked(wanted);
  const start = (): void => {
    const refused = document.querySelector<HTMLElement>("[aria-invalid=true]");
    if (refused) {
      refused.focus();
      return;
    }
    if (obstacle) return;
    remember({
      searches: { ...questions.value.searches, [ending]: JSON.stringify(wanted.request) },
    });
    task.clear();
    void task.run(wanted);
  };
  useLayoutEffect(() => {
    const earlier = questions.value.searches[ending];
    if (earlier && task.status.peek() === "idle")
      void task.run({ request: JSON.parse(earlier) as Request, files: [] });
  });
  const subject = task.settled && subjectOf(task.settled.request.question);
  const isOfToday = !subject || isSame(subject, sourceOf(project.value.today));
  return (
    <>
      <Panel title={title} about={about}>
        {children}
        {!isAnswered && (
          <div class="row">
            <Button
              look={standing === "applied" ? "plain" : "primary"}
              disabled={obstacle !== undefined || (task.isBusy && task.wasAsked(wanted))}
              onClick={start}
            >
              {action}
            </Button>
            {obstacle && <p role="status">{obstacle}</p>}
          </div>
        )}
      </Panel>
      {!isOfToday && standing === "fresh" && (
        <Notice tone="info">
          <p>
            This answer builds on the changes that you are trying out, so its “today” includes them.
          </p>
          <div class="row">
            <Button onClick={() => revise({ today: scenario.value })}>
              Make the changes today's
            </Button>
          </div>
        </Notice>
      )}
      {task.settled && !isAnswered && standing !== "applied" && (
        <Notice tone="warning">
          <p>
            The answer below is from before your last change. Press “{action}” for one that is up to
            date.
          </p>
        </Notice>
      )}
      <TaskView task={task} doing={doing} onRetry={start}>
        {standing === "applied" && (
          <div class="whole-row">
            <Applied />
          </div>
        )}
        {standing === "fresh" && isAChange && (
          <Button look="primary" icon="check" onClick={() => revise({ scenario: proposal.toml })}>
            Apply to my restaurant
          </Button>
        )}
        <SaveButton task={task} ending={ending} />
        <SaveButton task={task} download="json" ending={ending.replace(".html", ".json")}>
          Save as JSON
        </SaveButton>
      </TaskView>
    </>
  );
}
