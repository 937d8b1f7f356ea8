// The plan that is made from a restaurant's own exports, with its ranges and its questions.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { ofExports } from "../../engine/question";
import { type Asking, Task } from "../../engine/task";
import type { OwnerQuestion, Reply } from "../../generated/types";
import type { Questions } from "../../state/questions";
import { asking, questions, remember, revise, scenario } from "../../state/restaurant";
import { opened, perRestaurant } from "../../state/shelf";
import { Button, Chip } from "../../ui/Button";
import { Group } from "../../ui/Field";
import { Panel } from "../../ui/Layout";
import { SaveButton } from "../../ui/SaveButton";
import { TaskView } from "../../ui/TaskView";
import { Applied } from "./Search";

type Answered = NonNullable<Questions["plan"]>["answers"][number];

const TWO_FIGURES = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 2,
  signDisplay: "exceptZero",
});
/** These options take a list. */
const LISTS = ["together", "apart"];

const advice = perRestaurant(() => new Task());

/** Answers that were given of other files, or another floor, no longer count. */
function aboutExports(): string {
  const { files, reading, services, floor } = opened.value.exports.value;
  return JSON.stringify([
    files.map(({ name, bytes }) => [name, bytes.length]),
    reading,
    services,
    floor,
  ]);
}

/** There are none until a plan has been asked for. */
function ownAnswers(): Answered[] | undefined {
  const { plan } = questions.value;
  return plan?.about === aboutExports() ? plan.answers : undefined;
}

export function hasOwnExports(): boolean {
  return opened.value.exports.value.files.length > 0;
}

function wanted(): Asking {
  const { files, reading, services, floor } = opened.value.exports.value;
  const replies = ownAnswers() ?? [];
  const told: Record<string, unknown> = {};
  for (const { option, value } of replies) {
    const alike = replies.filter((reply) => reply.option === option);
    told[option] = LISTS.includes(option) ? alike.map((reply) => reply.value) : value;
  }
  const options = { ...ofExports(files, floor), ...reading, ...services, ...told };
  return asking({ study: "advise", ...options }, files);
}

function answerWith(answers: Answered[]): void {
  remember({ plan: { about: aboutExports(), answers } });
  void advice().run(wanted());
}

function QuestionView({ sentence, change, answers }: OwnerQuestion): VNode {
  const give = ({ label, option, value }: Reply): void =>
    answerWith([...(ownAnswers() ?? []), { question: sentence, label, option, value }]);
  return (
    <Group label={sentence}>
      <p class="hint">
        {change
          ? `The answer decides whether to make this change: ${change}`
          : "The plan's gain depends on the answer."}{" "}
        Beside each answer is the likely gain, counted as in the plan below.
      </p>
      <div class="row">
        {answers.map((reply) => (
          <Button key={reply.label} disabled={advice().isBusy} onClick={() => give(reply)}>
            {reply.label} ({TWO_FIGURES.format(Math.round(reply.gain))})
          </Button>
        ))}
      </div>
    </Group>
  );
}

function OpenQuestions(): VNode | null {
  const open = advice().answer?.questions ?? [];
  const answered = ownAnswers() ?? [];
  if (open.length + answered.length === 0) return null;
  return (
    <Panel title="What only you know" about="Answer, and the plan follows.">
      {open.map((question) => (
        <QuestionView key={question.sentence} {...question} />
      ))}
      {answered.length > 0 && (
        <ul class="row" aria-label="Your answers">
          {answered.map((one) => (
            <Chip
              key={one.question}
              text={`${one.question} ${one.label}`}
              onRemove={() => answerWith(answered.filter((other) => other !== one))}
            />
          ))}
        </ul>
      )}
    </Panel>
  );
}

export function FromExports(): VNode {
  const task = advice();
  const answer = task.settled?.answer;
  const plan = answer?.proposal?.toml;
  const start = (): void => answerWith(ownAnswers() ?? []);
  useLayoutEffect(() => {
    if (ownAnswers() && task.status.peek() === "idle") void task.run(wanted());
  });
  return (
    <>
      <Panel
        title="What should I change?"
        about="maitre tries each change on a few dozen restaurants that could have made your exports, and gives the range of its gain. It goes by the exports, and not by your edits. A year of orders can take a few minutes."
      >
        {!(answer && task.wasAsked(wanted())) && (
          <div class="row">
            <Button look="primary" disabled={task.isBusy} onClick={start}>
              Make me a plan
            </Button>
          </div>
        )}
      </Panel>
      <OpenQuestions />
      <TaskView task={task} doing="Trying changes" onRetry={start} without="What only you know">
        {plan === scenario.value && (
          <div class="whole-row">
            <Applied />
          </div>
        )}
        {plan && plan !== scenario.value && (
          <Button look="primary" icon="check" onClick={() => revise({ scenario: plan })}>
            Make this my restaurant
          </Button>
        )}
        <SaveButton task={task} ending="-plan.html" />
      </TaskView>
    </>
  );
}
