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

/** Which of the workers that do a study together. */
export interface Place {
  position: number;
  workers: number;
}

/** What one worker has done of a step of a study. */
export type Share = Uint8Array;

/** A worker keeps its last study, and the other orders are about that one. */
export type Order =
  | { kind: "study"; request: Request; files: UserFile[]; place: Place }
  | { kind: "shares"; shares: Share[] }
  | { kind: "answer"; shift?: string }
  | { kind: "files"; download: Download; shift?: string };

/** What each order gives. A study that is done has no further share. */
export interface Outcomes {
  study: Share | undefined;
  shares: Share | undefined;
  answer: string;
  files: string;
}

export type Outcome<Of extends Order = Order> = Outcomes[Of["kind"]];

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; outcome: Outcome }
  | { kind: "failed"; faults: Diagnostic[]; hasCrashed: boolean };
