// How each column was read, with the menus that correct it.

import type { VNode } from "preact";

import type { Field } from "../../generated/types";
import { Chip } from "../../ui/Button";
import { choicesOf } from "../../ui/Field";
import { ActionMenu, Menu } from "../../ui/Menu";
import { Folded } from "../../ui/Layout";
import { Table } from "../../ui/Table";
import { grouped } from "../../ui/words";
import {
  correctionsOf,
  describe,
  FIELD_TITLES,
  SINGLES,
  withColumnAs,
  withCorrection,
  withoutCorrection,
} from "./corrections";
import type { Reader, Source } from "./Reader";
import { TimeZoneMenu } from "./remedies";

interface ReadingProps {
  reader: Reader;
  source: Source;
}

export function Corrections({ source }: { source: Source }): VNode | null {
  const corrections = correctionsOf(source.reading);
  if (corrections.length === 0) return null;
  return (
    <ul class="row" aria-label="Your corrections">
      {corrections.map((correction) => (
        <Chip
          key={correction.setting + correction.value}
          text={describe(correction)}
          onRemove={() => source.onChange(withoutCorrection(source.reading, correction))}
        />
      ))}
    </ul>
  );
}

function Columns({ reader, source }: ReadingProps): VNode {
  const isRead = reader.inspection.answer !== undefined;
  const unnamed = { value: "" as const, title: isRead ? "Not used" : "Left to maitre" };
  return (
    <div class="fields wide">
      {reader.columns(source.reading).map((column) => (
        <Menu<Field | "">
          key={column.header}
          label={column.header}
          value={column.field ?? ""}
          choices={[unnamed, ...choicesOf(FIELD_TITLES)]}
          onCommit={(field) => source.onChange(withColumnAs(source.reading, column, field))}
        />
      ))}
    </div>
  );
}

function Conventions({ reader, source }: ReadingProps): VNode {
  const { reading, onChange } = source;
  const sites = reader.inspection.answer?.reading?.overview.sites ?? [];
  return (
    <div class="fields">
      {(["date_order", "decimal", "source"] as const).map((setting) => (
        <Menu
          key={setting}
          label={SINGLES[setting].label}
          value={reading[setting] ?? ""}
          choices={choicesOf<string>({ "": "Left to maitre", ...SINGLES[setting].titles })}
          onCommit={(value) => onChange(withCorrection(reading, { setting, value }))}
        />
      ))}
      <TimeZoneMenu source={source} />
      {sites.length > 1 && (
        <ActionMenu
          label={SINGLES.site.label}
          prompt="Pick one…"
          choices={sites.map(({ name }) => ({ value: name, title: name }))}
          onCommit={(site) => onChange({ ...reading, site })}
        />
      )}
    </div>
  );
}

export function SetAside({ reader }: { reader: Reader }): VNode | null {
  const rows = reader.inspection.answer?.reading?.set_aside ?? [];
  if (rows.length === 0) return null;
  return (
    <Folded title="The rows that were set aside, line by line">
      <Table
        caption={`The first ${grouped(rows.length)}`}
        header={["File", "Line", "Why"]}
        is_numeric={[false, true, false]}
        rows={rows.map(({ file, sheet, line, reason }) => [
          sheet ? `${file}, ${sheet}` : file,
          String(line),
          reason,
        ])}
      />
    </Folded>
  );
}

export function ReadingEditor(props: ReadingProps): VNode {
  return (
    <>
      <Columns {...props} />
      <Folded title="Dates, amounts and time zone">
        <Conventions {...props} />
      </Folded>
    </>
  );
}
