// What the page and its workers say to each other.

import type { Diagnostic, Download } from "../generated/types";
import type { Request } from "./question";

export interface UserFile {
  name: string;
  bytes: Uint8Array;
}

export interface Progress {
  done: number;
  total: number;
}

/** A worker keeps its last study, and `shift` and `files` ask about that one. */
export type Order =
  | { kind: "study"; request: Request; files: UserFile[]; tallies: string[][]; parts: number }
  | { kind: "shift"; shift: string }
  | { kind: "files"; download: Download; shift?: string }
  | { kind: "job"; job: string };

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; json: string }
  | { kind: "failed"; faults: Diagnostic[]; hasCrashed: boolean };
