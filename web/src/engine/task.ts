// A place on a screen for one study at a time: what was asked, how far it is, and what came of it.

import { batch, signal } from "@preact/signals";

import type { Answer, Diagnostic } from "../generated/types";
import type { Request } from "./question";
import { faultsOf } from "./faults";
import type { Progress, UserFile } from "./protocol";
import { isSame } from "./same";
import { type FinishedStudy, RunningStudy } from "./study";

export interface Asking {
  request: Request;
  files: UserFile[];
}

export type Status = "idle" | "busy" | "done" | "failed" | "cancelled";

function hasSameFiles(one: Asking, other: Asking): boolean {
  const isShared = (file: UserFile, position: number): boolean => file === other.files[position];
  return one.files.length === other.files.length && one.files.every(isShared);
}

export class Task {
  readonly status = signal<Status>("idle");
  readonly progress = signal<Progress | null>(null);
  readonly faults = signal<Diagnostic[]>([]);
  /** The last to finish. It stays on view while the next one runs. */
  readonly study = signal<FinishedStudy | null>(null);
  private readonly asked = signal<Asking | null>(null);
  private running: RunningStudy | null = null;

  /** `wanted` is what to try again, where that may not be what was last asked. */
  constructor(private readonly wanted?: () => Asking) {}

  get answer(): Answer | undefined {
    return this.study.value?.answer;
  }

  get isBusy(): boolean {
    return this.status.value === "busy";
  }

  /** The study, unless another is on its way. */
  get settled(): FinishedStudy | null {
    return this.status.value === "done" ? this.study.value : null;
  }

  wasAsked(asking: Asking): boolean {
    const asked = this.asked.value;
    return asked !== null && isSame(asked.request, asking.request) && hasSameFiles(asked, asking);
  }

  /** Null if it failed or was stopped. */
  async run(asking: Asking): Promise<FinishedStudy | null> {
    this.running?.stop();
    const running = new RunningStudy(asking.request, asking.files, (progress) => {
      if (this.running === running) this.progress.value = progress;
    });
    this.running = running;
    batch(() => {
      this.asked.value = asking;
      this.status.value = "busy";
      this.progress.value = null;
      this.faults.value = [];
    });
    try {
      const study = await running.finish();
      if (this.running === running) {
        this.settle("done", study);
        return study;
      }
      study.release();
    } catch (thrown) {
      if (this.running === running) this.settle("failed", null, faultsOf(thrown));
    }
    return null;
  }

  retry(): void {
    const asking = this.wanted?.() ?? this.asked.value;
    if (asking) void this.run(asking);
  }

  cancel(): void {
    this.settle("cancelled", null);
  }

  clear(): void {
    this.asked.value = null;
    this.settle("idle", null);
  }

  private settle(status: Status, study: FinishedStudy | null, faults: Diagnostic[] = []): void {
    this.running?.stop();
    this.running = null;
    this.study.peek()?.release();
    batch(() => {
      this.status.value = status;
      this.study.value = study;
      this.faults.value = faults;
    });
  }
}
