// How much sooner several workers would finish a study, on a machine that has too few free cores to show it.
// The workers of the built engine take turns, and each step counts as the CPU time of the busiest.

import { readFileSync } from "node:fs";

import { Files, initSync, Study } from "../src/generated/engine.js";

const WORKERS = 4;
const ORDERS = ["01", "02", "03"].map((month) => `../scenarios/orders-2025-${month}.csv`);
const exports = ORDERS.map((_, position) => ({ attached: position }));
const toml = (name) => ({ toml: { name, text: readFileSync(`../${name}`, "utf8") } });

const QUESTIONS = {
  "tune friday.toml": { study: "tune", scenario: toml("scenarios/friday.toml") },
  "optimize chain.toml": { study: "optimize", scenario: toml("scenarios/chain.toml") },
  "fit of three months": { study: "fit", exports },
  "advise on three months": { study: "advise", exports },
  "simulate week40.toml": { study: "simulate", scenario: toml("benches/week40.toml") },
};

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function secondsOf(question, workers) {
  const request = JSON.stringify({ question, runs: 1000, seed: 1 });
  const studies = [];
  for (let position = 0; position < workers; position++) {
    const files = new Files();
    for (const name of ORDERS) files.add(name, readFileSync(name));
    studies.push(new Study(request, files, position, workers));
  }
  let seconds = 0;
  let shares = [];
  do {
    const next = [];
    let longest = 0;
    for (const study of studies) {
      const began = cpuSeconds();
      for (const share of shares) study.add_share(share);
      next.push(study.go_on());
      longest = Math.max(longest, cpuSeconds() - began);
    }
    seconds += longest;
    shares = next;
  } while (shares[0]);
  for (const study of studies) study.free();
  return seconds;
}

initSync({ module: readFileSync("src/generated/engine_bg.wasm") });
globalThis.reportProgress = () => undefined;
for (const [what, question] of Object.entries(QUESTIONS)) {
  const [one, all] = [1, WORKERS].map((workers) => secondsOf(question, workers));
  const times = `${one.toFixed(1)} s for one, ${all.toFixed(1)} s for ${WORKERS}`;
  console.log(`${what}: ${times}, ${(one / all).toFixed(1)} times as fast`);
}
