// A fault's remedies, as buttons and menus that carry them out.

import type { VNode } from "preact";

import type { Remedy } from "../../generated/types";
import { Button } from "../../ui/Button";
import { Menu } from "../../ui/Field";
import { actionOf, pointToControl, type RemedyView } from "../../ui/Notice";
import { type Correction, describe, isOfReading, sidesOf, withCorrection } from "./corrections";
import type { Reader, Source } from "./Reader";

/** The library's stand-in for a header that only the user can know. */
const ANY_HEADER = "HEADER";

export function TimeZoneMenu({ source }: { source: Source }): VNode {
  const zones = Intl.supportedValuesOf("timeZone").map((zone) => ({ value: zone, title: zone }));
  return (
    <Menu
      label="Time zone, if the times are in UTC"
      value={source.reading.time_zone ?? ""}
      choices={[{ value: "", title: "As the files have them" }, ...zones]}
      onCommit={(zone) => source.onChange({ ...source.reading, time_zone: zone || null })}
    />
  );
}

interface ChoiceProps {
  correction: Correction;
  source: Source;
  reader: Reader;
}

function RemedyChoice({ correction, source, reader }: ChoiceProps): VNode {
  const correct = (value: string): void => {
    source.onChange(withCorrection(source.reading, { ...correction, value }));
  };
  if (correction.setting === "time_zone") return <TimeZoneMenu source={source} />;
  const { name, given } = sidesOf(correction.value);
  if (correction.setting !== "column" || given !== ANY_HEADER) {
    return <Button onClick={() => correct(correction.value)}>{describe(correction)}</Button>;
  }
  const columns = reader.columns(source.reading);
  const choices = columns.map(({ header }) => ({ value: `${name}=${header}`, title: header }));
  return (
    <Menu
      label="The column"
      isLabelHidden
      value=""
      choices={[{ value: "", title: "Pick a column…" }, ...choices]}
      onCommit={correct}
    />
  );
}

export function readingRemedies(reader: Reader, source: Source): RemedyView {
  return (remedy: Remedy) => {
    const { setting, values } = remedy;
    if (!isOfReading(setting)) return pointToControl(remedy);
    return (
      <div class="row">
        <span>{actionOf(remedy)}:</span>
        {values.map((value) => (
          <RemedyChoice key={value} correction={{ setting, value }} {...{ source, reader }} />
        ))}
      </div>
    );
  };
}
