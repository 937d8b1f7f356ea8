import type { VNode } from "preact";

import { isOldWorkExposed, oldWorkAsFiles, retireOldWork } from "../../state/version1";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Notice } from "../../ui/Notice";
import { save, zipped } from "../../ui/saving";

/** Offers what version 1 stored as a download, before its guests' data is taken out of the store. */
export function OldWork(): VNode | null {
  if (!isOldWorkExposed.value) return null;
  return (
    <Notice tone="warning">
      <p>
        <b>An earlier maitre stored your work where other pages on this computer can read it,</b>{" "}
        with any exports and books. All of it is open here. Save a copy, and then remove the guests'
        data from this browser. Your restaurants will stay.
      </p>
      <div class="row">
        <Button
          look="primary"
          icon="keep"
          onClick={() => save("maitre-work.zip", zipped(oldWorkAsFiles()))}
        >
          Save a copy
        </Button>
        <ConfirmButton
          question="After the next reload, only your copy will have the exports and books."
          onConfirm={() => void retireOldWork()}
        >
          Remove the guests' data
        </ConfirmButton>
      </div>
    </Notice>
  );
}
