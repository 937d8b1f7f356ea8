import type { VNode } from "preact";

import { editWarnings, restaurant } from "../../state/restaurant";
import { areResultsOutdated, earlierFigures, results } from "../../state/results";
import { addressOf } from "../../state/route";
import { LinkButton } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { KeyFigures } from "../../ui/Report";
import { MaybeOutdated, TaskStatus } from "../../ui/TaskView";
import { asSentence, counted } from "../../ui/words";

/** The headline figures, which stay on view while the restaurant is edited. */
export function LiveFigures(): VNode {
  const { answer, isBusy } = results;
  const warnings = (answer?.warnings.length ?? 0) + restaurant.value.doubts.length;
  return (
    <section class="live-figures" aria-label="Results so far">
      <div class="grow">
        {editWarnings.value.map((warning) => (
          <p key={warning} class="edit-warning" role="status">
            <Icon name="warning" />
            {asSentence(warning)}
          </p>
        ))}
        {answer?.outline ? (
          <MaybeOutdated isOutdated={areResultsOutdated.value}>
            <KeyFigures figures={answer.outline.page.key_figures} earlier={earlierFigures.value} />
          </MaybeOutdated>
        ) : (
          <TaskStatus task={results} doing="Playing the services" />
        )}
      </div>
      {isBusy && answer && <progress aria-label="Working out new figures" />}
      <LinkButton look="primary" href={addressOf("results")}>
        {warnings > 0 ? `Results, with ${counted(warnings, "warning")}` : "All results"}
      </LinkButton>
    </section>
  );
}
