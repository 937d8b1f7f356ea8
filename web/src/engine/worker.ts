// A worker. Its first message is the compiled library, and each later one is an order.

import { Files, initSync, run_job, Study, Tallies } from "../generated/engine";
import { faultsOf, isRefusal } from "./faults";
import type { Order, Reply } from "./protocol";

const MILLIS_BETWEEN_REPORTS = 100;

let study: Study | undefined;
let lastReport = 0;

function reply(message: Reply): void {
  self.postMessage(message);
}

function reportProgress(done: number, total: number): void {
  if (performance.now() - lastReport < MILLIS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  reply({ kind: "progress", progress: { done, total } });
}

function begin(order: Order & { kind: "study" }): Study {
  const files = new Files();
  const tallies = new Tallies();
  try {
    for (const file of order.files) files.add(file.name, file.bytes);
    for (const parts of order.tallies) tallies.add(parts);
    return new Study(JSON.stringify(order.request), files, tallies, order.parts);
  } finally {
    files.free();
    tallies.free();
  }
}

function keptStudy(): Study {
  if (!study) throw new Error("the study is gone");
  return study;
}

function carryOut(order: Order): string {
  switch (order.kind) {
    case "study":
      study?.free();
      study = undefined;
      study = begin(order);
      return study.answer();
    case "shift":
      return keptStudy().answer(order.shift);
    case "files":
      return keptStudy().files(JSON.stringify(order.download), order.shift);
    case "job":
      return run_job(order.job);
  }
}

// The library calls it by this name.
Object.assign(self, { reportProgress });

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>): void => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else reply({ kind: "done", json: carryOut(data) });
  } catch (thrown) {
    reply({ kind: "failed", faults: faultsOf(thrown), hasCrashed: !isRefusal(thrown) });
  }
};
