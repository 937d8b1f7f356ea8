import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import { faultsOf } from "../engine/faults";
import type { FinishedStudy } from "../engine/study";
import type { Task } from "../engine/task";
import type { Diagnostic, Download } from "../generated/types";
import { textFile } from "../state/files";
import { Button } from "./Button";
import { FieldFault } from "./Field";
import type { IconName } from "./Icon";
import { fileNameFor, save, zipped } from "./saving";

interface SlowButtonProps {
  work: () => Promise<void>;
  icon: IconName;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button whose work takes a moment, and may fail. */
export function SlowButton({ work, icon, disabled, children }: SlowButtonProps): VNode {
  const [isBusy, setIsBusy] = useState(false);
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const begin = (): void => {
    if (isBusy) return;
    setIsBusy(true);
    setFaults([]);
    work()
      .catch((thrown: unknown) => setFaults(faultsOf(thrown)))
      .finally(() => setIsBusy(false));
  };
  return (
    <div aria-busy={isBusy}>
      <Button icon={icon} disabled={disabled} onClick={begin}>
        {children}
        {isBusy && "…"}
      </Button>
      <FieldFault faults={faults} />
    </div>
  );
}

/** `ending` follows the restaurant's name in that of the file. */
export async function saveFrom(
  study: FinishedStudy,
  download: Download,
  ending: string,
  shift?: string,
): Promise<void> {
  const files = await study.files(download, shift);
  const content =
    download === "charts"
      ? zipped(files.map(({ name, text }) => textFile(name, text)))
      : (files[0]?.text ?? "");
  save(fileNameFor(ending, shift), content);
}

interface SaveButtonProps {
  task: Task;
  download?: Download;
  ending: string;
  /** One shift of a simulated week. */
  shift?: string;
  children?: string;
}

export function SaveButton(props: SaveButtonProps): VNode {
  const { task, download = "report", ending, shift, children = "Save the report" } = props;
  const study = task.settled;
  const work = async (): Promise<void> => {
    if (study) await saveFrom(study, download, ending, shift);
  };
  return (
    <SlowButton icon="keep" disabled={!study} work={work}>
      {children}
    </SlowButton>
  );
}
