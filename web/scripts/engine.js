// Compiles the library to WebAssembly, and writes it to src/generated with its glue and its types.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const GENERATED = "src/generated";

function cargo(...words) {
  return execFileSync("cargo", words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
}

try {
  cargo("build", "--locked", "--release", "--package", "engine", "--target", TARGET);
} catch {
  console.error(`The app needs Rust and its WebAssembly target: rustup target add ${TARGET}`);
  process.exit(1);
}
const { target_directory } = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1"));
const compiled = join(target_directory, TARGET, "release", "engine.wasm");
cargo("run", "--locked", "--package", "bindgen", "--", compiled, GENERATED);

const module = readFileSync(join(GENERATED, "engine_bg.wasm"));
writeFileSync(join(GENERATED, "engine.base64"), gzipSync(module, { level: 9 }).toString("base64"));

const engine = await import(`../${GENERATED}/engine.js`);
engine.initSync({ module });
writeFileSync(join(GENERATED, "types.ts"), engine.declarations());
