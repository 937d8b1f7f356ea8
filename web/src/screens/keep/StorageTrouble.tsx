import type { VNode } from "preact";

import { ALL_SAVED } from "../../state/everything";
import { addressOf } from "../../state/route";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Notice } from "../../ui/Notice";
import { save } from "../../ui/saving";

function bytesAsText(_key: string, value: unknown): unknown {
  return value instanceof Uint8Array ? Array.from(value).join(" ") : value;
}

/** Says so whenever work is not being kept. */
export function StorageTrouble(): VNode | null {
  const unreadable = ALL_SAVED.filter((saved) => saved.trouble.value === "unreadable");
  if (unreadable.length > 0) {
    const found = unreadable.map((saved) => saved.found);
    return (
      <Notice tone="warning">
        <p>
          <b>The work saved in this browser cannot be opened.</b> It is damaged, or a newer maitre
          saved it. It is left as it is, so what you do now is not being saved.
        </p>
        <div class="row">
          <Button
            icon="keep"
            onClick={() => save("maitre-work.json", JSON.stringify(found, bytesAsText, 2))}
          >
            Save it as a file
          </Button>
          <ConfirmButton
            question="The old work will be lost."
            onConfirm={() => unreadable.forEach((saved) => saved.save())}
          >
            Replace it
          </ConfirmButton>
        </div>
      </Notice>
    );
  }
  if (!ALL_SAVED.some((saved) => saved.trouble.value === "refused")) return null;
  return (
    <Notice tone="warning">
      <p>
        <b>This browser will not keep your work.</b> It is full, or it is set to keep nothing.
        Before you close the page, <a href={addressOf("keep")}>save your restaurant as a file</a>.
      </p>
    </Notice>
  );
}
