// Handing files to the user, and to the printer.

import { zipSync } from "fflate";

import type { UserFile } from "../engine/protocol";
import { restaurant } from "../state/restaurant";

/** A browser reads the address of a download some time after the click. */
const MILLIS_TO_KEEP_ADDRESS = 60_000;

/** Such as `friday-dinner-report.html`. */
export function fileNameFor(ending: string, shift = ""): string {
  const words = `${restaurant.value.name.slice(0, 60)} ${shift.slice(0, 30)}`
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["restaurant"];
  return words.join("-") + ending;
}

export function save(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLIS_TO_KEEP_ADDRESS);
}

export function zipped(files: UserFile[]): BlobPart {
  const entries = files.map(({ name, bytes }) => [name, bytes] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

/** Prints a report by itself, without the app around it. */
export function print(html: string): void {
  document.querySelector("iframe.for-print")?.remove();
  const frame = document.createElement("iframe");
  frame.className = "for-print";
  frame.title = "The page to print";
  frame.sandbox.add("allow-same-origin", "allow-modals");
  frame.onload = (): void => frame.contentWindow?.print();
  frame.srcdoc = html;
  document.body.append(frame);
}
