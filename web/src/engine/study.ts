// One study, from its request to its answer, with its runs spread over the cores.

import type { Answer, Download, SavedFile, SplitJob } from "../generated/types";
import type { Question, Request } from "./question";
import { CORES, EngineWorker } from "./pool";
import type { Progress, UserFile } from "./protocol";

/** A larger job is cut finer, so that its progress shows. */
const RUNS_IN_A_ROUND = 2000;
/** Nothing more is asked of these studies once they have answered. */
const SELF_CONTAINED: Question["study"][] = ["headers", "inspect", "night", "book"];

/** It keeps the worker that did it, for the sake of its shifts and files, until it is released. */
export class FinishedStudy {
  constructor(
    readonly request: Request,
    readonly answer: Answer,
    private worker: EngineWorker | null,
  ) {}

  async ofShift(shift: string): Promise<Answer> {
    return JSON.parse(await this.keeper().ask({ kind: "shift", shift })) as Answer;
  }

  async files(download: Download, shift?: string): Promise<SavedFile[]> {
    return JSON.parse(await this.keeper().ask({ kind: "files", download, shift })) as SavedFile[];
  }

  release(): void {
    this.worker?.giveBack();
    this.worker = null;
  }

  private keeper(): EngineWorker {
    if (!this.worker) throw new Error("a newer result has taken its place");
    return this.worker;
  }
}

export class RunningStudy {
  private workers: EngineWorker[] = [];
  private isStopped = false;

  constructor(
    private readonly request: Request,
    private readonly files: UserFile[],
    private readonly onProgress: (progress: Progress) => void = () => undefined,
  ) {}

  async finish(): Promise<FinishedStudy> {
    try {
      const lead = await this.hire();
      const answer = await this.answerFrom(lead);
      this.throwIfStopped();
      if (SELF_CONTAINED.includes(this.request.question.study)) {
        return new FinishedStudy(this.request, answer, null);
      }
      this.workers = this.workers.filter((worker) => worker !== lead);
      return new FinishedStudy(this.request, answer, lead);
    } finally {
      this.stop();
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const worker of this.workers.splice(0)) worker.giveBack();
  }

  private throwIfStopped(): void {
    if (this.isStopped) throw new Error("the study was stopped");
  }

  private async hire(): Promise<EngineWorker> {
    const worker = await EngineWorker.borrow();
    this.workers.push(worker);
    this.throwIfStopped();
    return worker;
  }

  private async answerFrom(lead: EngineWorker): Promise<Answer> {
    const { request, files } = this;
    const parts = CORES * Math.min(Math.ceil(request.runs / RUNS_IN_A_ROUND), 50);
    const tallies: string[][] = [];
    for (;;) {
      this.throwIfStopped();
      const json = await lead.ask(
        { kind: "study", request, files, tallies, parts },
        this.onProgress,
      );
      const answer = JSON.parse(json) as Answer;
      if (answer.jobs.length === 0) return answer;
      tallies.push(...(await this.talliesOf(answer.jobs)));
    }
  }

  /** For each job, the tallies of its parts. */
  private async talliesOf(jobs: SplitJob[]): Promise<string[][]> {
    const parts = jobs.flatMap((job) => job.parts);
    while (this.workers.length < Math.min(CORES, parts.length)) await this.hire();
    const tallies: string[] = [];
    const queue = parts.entries();
    let done = 0;
    const drainQueue = async (worker: EngineWorker): Promise<void> => {
      for (const [position, job] of queue) {
        this.throwIfStopped();
        tallies[position] = await worker.ask({ kind: "job", job });
        this.onProgress({ done: ++done, total: parts.length });
      }
    };
    await Promise.all(this.workers.map(drainQueue));
    return jobs.map((job) => tallies.splice(0, job.parts.length));
  }
}
