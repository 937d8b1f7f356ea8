import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { faultsOf } from "../../engine/faults";
import type { FinishedStudy } from "../../engine/study";
import type { Answer, Diagnostic } from "../../generated/types";
import { restaurant } from "../../state/restaurant";
import { areResultsOutdated, earlierFigures, results } from "../../state/results";
import { addressOf } from "../../state/route";
import { LinkButton } from "../../ui/Button";
import { Screen } from "../../ui/Layout";
import { Faults } from "../../ui/Notice";
import { Details, Headline } from "../../ui/Report";
import { SaveButton } from "../../ui/SaveButton";
import { ShiftPicker } from "../../ui/ShiftPicker";
import { MaybeOutdated, TaskStatus } from "../../ui/TaskView";
import { Provenance } from "./Provenance";

interface ShiftAnswer {
  study: FinishedStudy;
  shift: string;
  answer?: Answer;
  faults: Diagnostic[];
}

/** The last answer that came for a shift. It may be for an earlier study, or for another shift. */
function useShiftAnswer(study: FinishedStudy | null, shift: string): ShiftAnswer | null {
  const [last, setLast] = useState<ShiftAnswer | null>(null);
  useEffect(() => {
    let isWanted = true;
    if (study && shift !== "") {
      study.ofShift(shift).then(
        (answer) => isWanted && setLast({ study, shift, answer, faults: [] }),
        (thrown: unknown) => isWanted && setLast({ study, shift, faults: faultsOf(thrown) }),
      );
    }
    return () => {
      isWanted = false;
    };
  }, [study, shift]);
  return shift === "" ? null : last;
}

export function ResultsScreen(): VNode {
  const [picked, setPicked] = useState("");
  const isKnown = restaurant.value.services.some((service) => service.shift?.name === picked);
  const shift = isKnown ? picked : "";
  const study = results.study.value;
  const ofShift = useShiftAnswer(areResultsOutdated.value ? null : study, shift);
  const isShiftAwaited = shift !== "" && (ofShift?.study !== study || ofShift.shift !== shift);
  const answer = study && (ofShift ? ofShift.answer : study.answer);
  return (
    <Screen
      title="Results"
      lead="They follow every change to your floor, your guests and your rules."
      next={
        <>
          <LinkButton href={addressOf("watch")}>Watch an evening</LinkButton>
          <LinkButton look="primary" href={addressOf("plan")}>
            Find what to change
          </LinkButton>
        </>
      }
    >
      <Provenance />
      <ShiftPicker value={shift} onPick={setPicked} whole="The whole week" />
      <TaskStatus task={results} doing="Playing the services" />
      <Faults faults={ofShift?.faults ?? []} />
      {answer?.outline && (
        <MaybeOutdated isOutdated={areResultsOutdated.value || isShiftAwaited}>
          <Faults tone="warning" faults={answer.warnings} />
          <Headline page={answer.outline.page} earlier={shift ? [] : earlierFigures.value}>
            <SaveButton task={results} ending="-report.html" shift={shift || undefined} />
          </Headline>
          <Details outline={answer.outline} />
        </MaybeOutdated>
      )}
    </Screen>
  );
}
