import type { VNode } from "preact";

import { beginExports } from "../../state/exports";
import { hosting, logFile, reopenService } from "../../state/live";
import { go } from "../../state/route";
import { IS_STORE_PUBLIC } from "../../state/saved";
import { tonight } from "../../state/tonight";
import { Button } from "../../ui/Button";
import { Panel } from "../../ui/Layout";
import { fileNameFor, save, saveFile, zipped } from "../../ui/saving";
import { counted } from "../../ui/words";

/** The services that were closed. */
export function Logs(): VNode | null {
  const { closed } = hosting.value;
  const { logs = [] } = tonight.value;
  if (!closed && logs.length === 0) return null;
  const review = (): void => {
    beginExports(logs);
    go("import");
  };
  const kept = IS_STORE_PUBLIC
    ? "A reload keeps only the last, so keep the saved files."
    : `This browser has ${counted(logs.length, "log")}.`;
  return (
    <Panel
      title="Past services"
      about={`A log shows who waited and who walked away, and has no names. With some weeks of them, a plan need not guess that. ${kept}`}
    >
      <div class="row">
        {closed && (
          <>
            <Button icon="undo" onClick={reopenService}>
              Reopen the service of {closed.service.journal.date}
            </Button>
            <Button icon="keep" onClick={() => saveFile(logFile(closed.service, closed.minute))}>
              Save its log again
            </Button>
          </>
        )}
        {logs.length > 1 && (
          <Button icon="keep" onClick={() => save(fileNameFor("-logs.zip"), zipped(logs))}>
            Save all logs
          </Button>
        )}
        {logs.length > 0 && <Button onClick={review}>See what happened</Button>}
      </div>
    </Panel>
  );
}
