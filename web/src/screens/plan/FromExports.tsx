// The plan that is made from a restaurant's own exports, with its ranges and its questions.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { ofExports } from "../../engine/question";
import { type Asking, Task } from "../../engine/task";
import type { OwnerQuestion, Reply } from "../../generated/types";
import type { Exports } from "../../state/belongings";
import { asking, revise, scenario } from "../../state/restaurant";
import { opened, perRestaurant } from "../../state/shelf";
import { Button, Chip } from "../../ui/Button";
import { Group } from "../../ui/Field";
import { Panel } from "../../ui/Layout";
import { SaveButton } from "../../ui/SaveButton";
import { TaskView } from "../../ui/TaskView";
import { Applied } from "./Search";

interface Answered {
  question: string;
  reply: Reply;
}

const TWO_FIGURES = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 2,
  signDisplay: "exceptZero",
});
/** These options take a list. */
const LISTS = ["together", "apart"];

const advice = perRestaurant(() => new Task());
const given = perRestaurant(() => signal<{ about: Exports; answers: Answered[] } | null>(null));

/** Those that were given of other files, or another floor, no longer count. */
function ownAnswers(): Answered[] {
  const last = given().value;
  return last?.about === opened.value.exports.value ? last.answers : [];
}

export function hasOwnExports(): boolean {
  return opened.value.exports.value.files.length > 0;
}

function wanted(): Asking {
  const { files, reading, services, floor } = opened.value.exports.value;
  const replies = ownAnswers().map(({ reply }) => reply);
  const told: Record<string, unknown> = {};
  for (const { option, value } of replies) {
    const alike = replies.filter((reply) => reply.option === option);
    told[option] = LISTS.includes(option) ? alike.map((reply) => reply.value) : value;
  }
  const options = { ...ofExports(files, floor), ...reading, ...services, ...told };
  return asking({ study: "advise", ...options }, files);
}

function answerWith(answers: Answered[]): void {
  given().value = { about: opened.value.exports.value, answers };
  void advice().run(wanted());
}

function QuestionView({ sentence, change, answers }: OwnerQuestion): VNode {
  const give = (reply: Reply): void => answerWith([...ownAnswers(), { question: sentence, reply }]);
  return (
    <Group label={sentence}>
      <p class="hint">
        {change ? `This change turns on it: ${change}` : "The plan's gain turns on it."} Beside each
        answer is the likely gain, counted as in the plan below.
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

function Questions(): VNode | null {
  const questions = advice().answer?.questions ?? [];
  const answered = ownAnswers();
  if (questions.length + answered.length === 0) return null;
  return (
    <Panel title="What only you know" about="Answer, and the plan follows.">
      {questions.map((question) => (
        <QuestionView key={question.sentence} {...question} />
      ))}
      {answered.length > 0 && (
        <ul class="row" aria-label="Your answers">
          {answered.map((one) => (
            <Chip
              key={one.question}
              text={`${one.question} ${one.reply.label}`}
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
  return (
    <>
      <Panel
        title="What should I change?"
        about="maitre tries each change on a few dozen restaurants that could have made your exports, and gives the range of its gain. It goes by the exports, and not by your edits. A year of orders can take a few minutes."
      >
        {!(answer && task.wasAsked(wanted())) && (
          <div class="row">
            <Button look="primary" disabled={task.isBusy} onClick={() => void task.run(wanted())}>
              Make me a plan
            </Button>
          </div>
        )}
      </Panel>
      <Questions />
      <TaskView task={task} doing="Trying changes" without="What only you know">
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
