import type { ComponentChildren, VNode } from "preact";

import { IS_STORE_PUBLIC } from "../state/saved";
import { Notice } from "./Notice";

/** Says what a reload will not keep, where the page is opened from disk. */
export function NotStored({ children }: { children: ComponentChildren }): VNode | null {
  if (!IS_STORE_PUBLIC) return null;
  return (
    <Notice tone="info">
      <p>{children} This page is opened from disk, where other pages could read what it stores.</p>
    </Notice>
  );
}
