// One study, from its request to its answer, with its work shared by the cores.

import type { Answer, Download, SavedFile } from "../generated/types";
import type { Question, Request } from "./question";
import { CORES, EngineWorker } from "./pool";
import type { Order, Progress, Share, UserFile } from "./protocol";

/** These nearly always have work to share. */
const LONG: Question["study"][] = ["fit", "advise", "forecast", "optimize", "tune"];

/** Whether nothing more is asked of its study once that has answered. */
function isSelfContained(question: Question): boolean {
  if (question.study === "stand") return question.question?.for !== "sheet";
  return ["headers", "night", "book"].includes(question.study);
}

/** It keeps the worker that did it, for the sake of its shifts and files, until it is released. */
export class FinishedStudy {
  constructor(
    readonly request: Request,
    readonly answer: Answer,
    private worker: EngineWorker | null,
  ) {}

  async ofShift(shift: string): Promise<Answer> {
    return JSON.parse(await this.keeper().ask({ kind: "answer", shift })) as Answer;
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

type Step = Order & { kind: "study" | "shares" };

export class RunningStudy {
  private workers: EngineWorker[] = [];
  private isStopped = false;
  private shown: Progress = { done: 0, total: 0 };

  constructor(
    private readonly request: Request,
    private readonly files: UserFile[],
    private readonly onProgress: (progress: Progress) => void = () => undefined,
  ) {}

  async finish(): Promise<FinishedStudy> {
    try {
      const lead = await this.hire();
      if (!(await this.isDoneAlone(lead))) await this.doTogether();
      const answer = JSON.parse(await lead.ask({ kind: "answer" })) as Answer;
      this.throwIfStopped();
      if (isSelfContained(this.request.question)) {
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

  /** From a place after the last, a worker has no parts, and stops once any are worth sharing. */
  private async isDoneAlone(lead: EngineWorker): Promise<boolean> {
    if (CORES === 1 || LONG.includes(this.request.question.study)) return false;
    return (await this.ask(lead, this.orderToBegin(CORES))) === undefined;
  }

  /** Every worker does the whole study, but only its own share of each long step. */
  private async doTogether(): Promise<void> {
    while (this.workers.length < CORES) await this.hire();
    let shares = await this.askAll((position) => this.orderToBegin(position));
    while (shares.length > 0) shares = await this.askAll(() => ({ kind: "shares", shares }));
  }

  private orderToBegin(position: number): Step {
    const { request, files } = this;
    return { kind: "study", request, files, place: { position, workers: CORES } };
  }

  /** The shares of the next step, of which there are none once the study is done. */
  private async askAll(orderAt: (position: number) => Step): Promise<Share[]> {
    const asked = this.workers.map((worker, position) => this.ask(worker, orderAt(position)));
    return (await Promise.all(asked)).filter((share) => share !== undefined);
  }

  private async ask(worker: EngineWorker, order: Step): Promise<Share | undefined> {
    const reply = await worker.ask(order, (progress) => this.show(progress));
    this.throwIfStopped();
    return reply;
  }

  /** Each worker guesses how far all have come from its own pace, and the guesses differ. */
  private show(progress: Progress): void {
    if (progress.total === this.shown.total && progress.done <= this.shown.done) return;
    this.shown = progress;
    this.onProgress(progress);
  }
}
