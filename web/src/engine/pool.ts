// The workers, which are lent out and taken back.

import { Failure, plainFault } from "./faults";
import { engineModule } from "./module";
import type { Order, Outcome, Progress, Reply } from "./protocol";
import InlineWorker from "./worker?worker&inline";

/** More workers than this cost more to start than they save. */
const MOST_WORKERS = 8;
export const CORES = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
const LARGE_FILE_BYTES = 100_000;

interface Pending {
  resolve: (outcome: Outcome) => void;
  reject: (failure: Failure) => void;
  onProgress?: (progress: Progress) => void;
}

const idle: EngineWorker[] = [];

export class EngineWorker {
  private readonly worker = new InlineWorker();
  /** Orders are answered in turn. */
  private readonly pending: Pending[] = [];
  private isEnded = false;
  /** Its memory never shrinks, so it is not kept once it has held large files. */
  private hasHeldMuch = false;

  private constructor(module: WebAssembly.Module) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>): void => this.receive(data);
    this.worker.onerror = (): void => this.end("this browser would not do the work");
    this.worker.postMessage(module);
  }

  static async borrow(): Promise<EngineWorker> {
    return idle.pop() ?? new EngineWorker(await engineModule);
  }

  /** A worker cannot be interrupted, so one that is still busy is ended. */
  giveBack(): void {
    const isReady = !this.isEnded && this.pending.length === 0;
    const isWorthKeeping = isReady && !this.hasHeldMuch && idle.length <= CORES;
    if (isWorthKeeping) idle.push(this);
    else this.end("the work was stopped");
  }

  ask<Of extends Order>(order: Of, onProgress?: Pending["onProgress"]): Promise<Outcome<Of>> {
    if (order.kind === "study") {
      this.hasHeldMuch ||= order.files.some((file) => file.bytes.length > LARGE_FILE_BYTES);
    }
    return new Promise((resolve, reject) => {
      this.pending.push({ resolve: resolve as Pending["resolve"], reject, onProgress });
      if (this.isEnded) this.end("the result is gone, so it must be worked out again");
      else this.worker.postMessage(order);
    });
  }

  private receive(reply: Reply): void {
    if (reply.kind === "progress") {
      this.pending[0]?.onProgress?.(reply.progress);
    } else if (reply.kind === "done") {
      this.pending.shift()?.resolve(reply.outcome);
    } else {
      this.pending.shift()?.reject(new Failure(reply.faults));
      if (reply.hasCrashed) this.end("the work was stopped");
    }
  }

  private end(reason: string): void {
    this.isEnded = true;
    this.worker.terminate();
    for (const { reject } of this.pending.splice(0)) reject(new Failure([plainFault(reason)]));
  }
}
