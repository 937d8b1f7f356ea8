import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

import { openFiles } from "../state/opening";
import { Button } from "./Button";
import { Icon } from "./Icon";

interface FilePickerProps {
  look?: "primary" | "plain";
  /** By default they go where dropped files do. */
  onPick?: (files: File[]) => void;
  children: string;
}

export function FilePicker({ look, onPick = openFiles, children }: FilePickerProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button look={look} icon="import" onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onPick([...(currentTarget.files ?? [])]);
          // Or the same file could not be picked twice.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

interface DropZoneProps {
  title: string;
  about: string;
  children: ComponentChildren;
}

/** The whole window takes a dropped file. This only says so. */
export function DropZone({ title, about, children }: DropZoneProps): VNode {
  return (
    <div class="drop-zone stack">
      <Icon name="import" />
      <div>
        <h2>{title}</h2>
        <p class="muted">{about}</p>
      </div>
      <div class="row">{children}</div>
    </div>
  );
}
