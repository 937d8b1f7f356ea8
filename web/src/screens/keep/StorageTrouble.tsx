import type { VNode } from "preact";

import { addressOf } from "../../state/route";
import { type Trouble, troubles } from "../../state/saved";
import { Button } from "../../ui/Button";
import { ConfirmButton } from "../../ui/ConfirmButton";
import { Notice } from "../../ui/Notice";
import { save } from "../../ui/saving";

function bytesAsText(_key: string, value: unknown): unknown {
  return value instanceof Uint8Array ? Array.from(value).join(" ") : value;
}

type Unreadable = Extract<Trouble, { kind: "unreadable" }>;

function UnreadableWork({ parts }: { parts: Unreadable[] }): VNode {
  const found = parts.map((part) => part.found);
  return (
    <Notice tone="warning">
      <p>
        <b>Some work saved in this browser cannot be opened.</b> It is damaged, or a newer maitre
        saved it. It is left as it is, so what you do now may not be saved.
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
          onConfirm={() => parts.forEach((part) => void part.replace())}
        >
          Replace it
        </ConfirmButton>
      </div>
    </Notice>
  );
}

/** Says so whenever work is not being kept. */
export function StorageTrouble(): VNode | null {
  const all = [...troubles.value.values()];
  if (all.length === 0) return null;
  const unreadable = all.filter((trouble) => trouble.kind === "unreadable");
  if (unreadable.length > 0) return <UnreadableWork parts={unreadable} />;
  return (
    <Notice tone="warning">
      <p>
        <b>This browser will not keep your work.</b>{" "}
        {all.some(({ kind }) => kind === "unread")
          ? "What it has saved could not be read, so that is left as it is. A reload may bring it back."
          : "It is full, or it is set to keep nothing."}{" "}
        Before you leave the page, <a href={addressOf("keep")}>save your restaurant as a file</a>.
      </p>
    </Notice>
  );
}
