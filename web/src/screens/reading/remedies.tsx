// A fault's remedies, as buttons and menus that carry them out.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Remedy } from "../../generated/types";
import { Button } from "../../ui/Button";
import { choicesOf, Field } from "../../ui/Field";
import { ActionMenu, Menu } from "../../ui/Menu";
import { actionOf, pointToControl, type RemedyView } from "../../ui/Notice";
import { distinct } from "../../ui/words";
import {
  type Correction,
  describe,
  isOfReading,
  MEANINGS,
  sidesOf,
  withCorrection,
} from "./corrections";
import type { Reader, Source } from "./Reader";

/** The library's stand-in for a header that only the user can know. */
const ANY_HEADER = "HEADER";

export function TimeZoneMenu({ source }: { source: Source }): VNode {
  const zones = distinct([...Intl.supportedValuesOf("timeZone"), "UTC"]).map((zone) => ({
    value: zone,
    title: zone,
  }));
  return (
    <Menu
      label="Time zone, if the times are in UTC"
      value={source.reading.time_zone ?? ""}
      choices={[{ value: "", title: "Not given" }, ...zones]}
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
  const { name, given } = sidesOf(correction.value);
  if (correction.setting !== "column" || given !== ANY_HEADER) {
    return <Button onClick={() => correct(correction.value)}>{describe(correction)}</Button>;
  }
  const columns = reader.columns(source.reading);
  const choices = columns.map(({ header }) => ({ value: `${name}=${header}`, title: header }));
  return (
    <ActionMenu
      label="The column"
      isLabelHidden
      prompt="Pick a column…"
      choices={choices}
      onCommit={correct}
    />
  );
}

/** A date field changes with each digit, so the date counts only on a button's press. */
function AnyDate({ onPick }: { onPick: (date: string) => void }): VNode {
  const [date, setDate] = useState("");
  return (
    <>
      <div class="one-date">
        <Field
          label="Date of the service"
          isLabelHidden
          type="date"
          value={date}
          onCommit={setDate}
        />
      </div>
      <Button disabled={date === ""} onClick={() => onPick(date)}>
        Use this date
      </Button>
    </>
  );
}

interface AnyValueProps {
  setting: Correction["setting"];
  /** What the library suggests. */
  values: string[];
  source: Source;
}

/** For the values that the library's suggestions leave out. */
function AnyValue({ setting, values, source }: AnyValueProps): VNode | null {
  const [first] = values;
  const correct = (value: string): void => {
    source.onChange(withCorrection(source.reading, { setting, value }));
  };
  if (setting === "time_zone") return <TimeZoneMenu source={source} />;
  if (setting === "date") return <AnyDate onPick={correct} />;
  if (first === undefined) return <Field label="Your answer" value="" onCommit={correct} />;
  if (setting !== "status") return null;
  const { name } = sidesOf(first);
  const others = choicesOf(MEANINGS).filter(({ value }) => !values.includes(`${name}=${value}`));
  if (others.length === 0) return null;
  return (
    <ActionMenu
      label={`What “${name}” means`}
      isLabelHidden
      prompt="Another meaning…"
      choices={others}
      onCommit={(meaning) => correct(`${name}=${meaning}`)}
    />
  );
}

export function readingRemedies(reader: Reader, source: Source): RemedyView {
  return (remedy: Remedy) => {
    const { setting } = remedy;
    if (!isOfReading(setting)) return pointToControl(remedy);
    // The library's zone is only an example.
    const suggested = setting === "time_zone" ? [] : remedy.values;
    const sites =
      setting === "site" ? (reader.inspection.answer?.reading?.overview.sites ?? []) : [];
    const values = distinct([...suggested, ...sites.map(({ name }) => name)]);
    return (
      <div class="row">
        <span>{actionOf(remedy)}:</span>
        {values.map((value) => (
          <RemedyChoice key={value} correction={{ setting, value }} {...{ source, reader }} />
        ))}
        <AnyValue {...{ setting, values, source }} />
      </div>
    );
  };
}
