import { ofExports } from "../../engine/question";
import { Task } from "../../engine/task";
import type { UserFile } from "../../engine/protocol";
import type { ColumnReading, Field, Reading } from "../../generated/types";
import { asking } from "../../state/restaurant";
import { useStudy } from "../../ui/TaskView";
import { sidesOf } from "./corrections";

/** Some files, how they are to be read, and the way to change that. */
export interface Source {
  files: UserFile[];
  reading: Reading;
  /** A scenario of the one service that the files are of. */
  floor?: string | null;
  onChange: (reading: Reading) => void;
}

/** The studies that show how one source is read. */
export class Reader {
  readonly inspection = new Task();
  /** Files that cannot be read yet still have headers, and naming one is how they are mended. */
  readonly headers = new Task();

  columns(reading: Reading): ColumnReading[] {
    const inspected = this.inspection.answer?.reading?.overview.columns;
    if (inspected) return inspected;
    const namings = reading.columns.map(sidesOf);
    return (this.headers.answer?.headers ?? []).map((header) => {
      const named = namings.find(({ given }) => given === header);
      return { header, field: named ? (named.name as Field) : null };
    });
  }
}

export function useReader(reader: Reader, { files, reading, floor = null }: Source): void {
  const hasFailed = reader.inspection.status.value === "failed";
  useStudy(
    reader.inspection,
    asking({ study: "inspect", ...ofExports(files, floor), ...reading }, files),
  );
  useStudy(reader.headers, hasFailed ? asking({ study: "headers", reading }, files) : null);
}
