// A worker. Its first message is the compiled library, and each later one is an order.

import { Files, initSync, Study } from "../generated/engine";
import { faultsOf, isRefusal } from "./faults";
import type { Order, Outcome, Reply } from "./protocol";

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

function begin({ request, files, place }: Order & { kind: "study" }): Study {
  const attached = new Files();
  try {
    for (const file of files) attached.add(file.name, file.bytes);
    return new Study(JSON.stringify(request), attached, place.position, place.workers);
  } finally {
    attached.free();
  }
}

function keptStudy(): Study {
  if (!study) throw new Error("the study is gone");
  return study;
}

function carryOut(order: Order): Outcome {
  switch (order.kind) {
    case "study":
      study?.free();
      study = undefined;
      study = begin(order);
      return study.go_on();
    case "shares":
      for (const share of order.shares) keptStudy().add_share(share);
      return keptStudy().go_on();
    case "answer":
      return keptStudy().answer(order.shift);
    case "files":
      return keptStudy().files(JSON.stringify(order.download), order.shift);
  }
}

// The library calls it by this name.
Object.assign(self, { reportProgress });

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>): void => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else reply({ kind: "done", outcome: carryOut(data) });
  } catch (thrown) {
    reply({ kind: "failed", faults: faultsOf(thrown), hasCrashed: !isRefusal(thrown) });
  }
};
