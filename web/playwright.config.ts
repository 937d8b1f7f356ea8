import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

function chromiumOnPath(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`The tests need one of these on PATH: ${BROWSERS.join(", ")}`);
  return found;
}

export default defineConfig({
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    launchOptions: { executablePath: chromiumOnPath(), args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "tests", testMatch: "*.test.ts", fullyParallel: true },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
});
