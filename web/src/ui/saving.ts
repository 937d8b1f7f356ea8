// Handing files to the user, and to the printer.

import { zipSync } from "fflate";

import type { UserFile } from "../engine/protocol";
import { exported } from "../state/exports";
import { restaurant } from "../state/restaurant";
import { route } from "../state/route";

/** A browser reads the address of a download some time after the click. */
const MILLIS_TO_KEEP_ADDRESS = 60_000;

/** What is made from exports is called after those, since any restaurant may be open meanwhile. */
function subject(): string {
  const isOfExports = ["import", "week"].includes(route.value.screen);
  const file = isOfExports ? exported.value.files[0] : undefined;
  return file?.name.replace(/[\d\W_]*(\.\w+)?$/, "") ?? restaurant.value.name;
}

/** Such as `friday-dinner-report.html`. */
export function fileNameFor(ending: string, shift = ""): string {
  const words = `${subject().slice(0, 60)} ${shift.slice(0, 30)}`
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

export function saveFile({ name, bytes }: UserFile): void {
  save(name, new Uint8Array(bytes));
}

export function zipped(files: UserFile[]): BlobPart {
  const entries = files.map(({ name, bytes }) => [name, bytes] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

/** Prints a report in place of the app. It is no frame, since iOS would print the frame's parent. */
export function print(html: string): void {
  document.querySelector(".for-print")?.remove();
  const report = new DOMParser().parseFromString(html, "text/html");
  const holder = document.createElement("div");
  holder.className = "for-print";
  holder.attachShadow({ mode: "open" }).append(...report.querySelectorAll("head > style, main"));
  document.body.append(holder);
  // A phone's dialog does not hold the page up, so the report stays until the page is used again.
  for (const use of ["pointerdown", "keydown"]) {
    addEventListener(use, () => holder.remove(), { once: true });
  }
  window.print();
}
