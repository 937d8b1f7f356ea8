// How quick the app feels. It prints its figures, and judges none.

import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";

import type { Locator, Page } from "@playwright/test";

import { bookOf, clockAt } from "./host";
import { ADDRESS, App, expect, ORDERS, ROOT, test, withCores } from "./support";

const ROUNDS = 7;
const ROUNDS_OF_A_LONG_STUDY = 3;
const ROOM_40 = { name: "room40.toml", text: readFileSync(join(ROOT, "benches/room40.toml")) };
const ROOM_100 = `version = 1
service = { opens = "17:00", last_arrival = "23:00", reset = 5 }
tables = [
  { ids = "1-50", seats = 2, join = { max = 2 } },
  { ids = "51-100", seats = 4, join = { max = 2 } },
]
parties = [{ size = "1-6", share = 1, stay = { mean = 70, sd = 20 } }]
walk_ins = { per_hour = 80, patience = 25 }`;

function report(what: string, millis: number[]) {
  const sorted = millis.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms`);
}

/** The gaps between the frames that the page draws during `work`. */
async function frameGaps(page: Page, work: () => Promise<unknown>): Promise<number[]> {
  await page.evaluate(() => {
    window.frames_at = [];
    requestAnimationFrame(function note(now) {
      window.frames_at.push(now);
      requestAnimationFrame(note);
    });
  });
  await work();
  const times = await page.evaluate(() => window.frames_at);
  return times.slice(1).map((time, position) => time - times[position]);
}

test("opening", async ({ browser }) => {
  const millis = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.goto(ADDRESS, { waitUntil: "commit" });
    const shown = await page.waitForFunction(
      () => document.querySelector(".finding") && performance.now(),
    );
    millis.push(await shown.jsonValue());
    await page.close();
  }
  report("From opening to the first result", millis);
});

test("editing", async ({ app, page }) => {
  await app.go("start");
  await app.give(ROOM_40);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Results");
  await app.go("floor");
  const millis = [];
  for (let round = 0; round < ROUNDS; round++) {
    await app.settled();
    const took = await app.button("Table for 2").evaluate(async (button: HTMLElement) => {
      const began = performance.now();
      button.click();
      do await new Promise(requestAnimationFrame);
      while (document.querySelector("progress, [aria-busy=true]"));
      return performance.now() - began;
    });
    millis.push(took);
    await app.button("Undo").click();
  }
  report("From an edit of 40 tables to the figures of all 1,000 runs", millis);
});

test("importing", async ({ app, page }) => {
  const folder = process.env.ORDERS;
  test.skip(!folder, "ORDERS must name a folder of exports");
  await app.go("import");
  const files = readdirSync(folder).filter((name) => name.endsWith(".csv"));
  const began = performance.now();
  const gaps = await frameGaps(page, async () => {
    await page.locator("input[type=file]").setInputFiles(files.map((name) => join(folder, name)));
    await app.finding.waitFor({ timeout: 150_000 });
  });
  console.log(await app.panel("Your files").locator("p").first().innerText());
  report("From the files to the review", [performance.now() - began]);
  report("Between frames meanwhile", gaps);
});

/** Each sets a study up, and gives the button that begins it and the one that shows that it is done. */
const LONG_STUDIES: Record<string, (app: App) => Promise<[Locator, Locator]>> = {
  "The best rules for Friday": async (app) => {
    await app.go("plan/rules");
    return [app.button("Find the best rules"), app.button("Apply to my restaurant")];
  },
  "A plan from three months of orders, with its fit": async (app) => {
    await app.go("import");
    await app.giveForModel(...ORDERS);
    await app.button(/^Use this model/).click();
    await app.go("plan");
    return [app.button("Make me a plan"), app.button("Make this my restaurant")];
  },
};

for (const [what, prepare] of Object.entries(LONG_STUDIES)) {
  test(`sharing: ${what}`, async ({ browser }) => {
    test.slow();
    const millisOn = async (cores: number) => {
      const page = await browser.newPage();
      await withCores(page, cores);
      const app = new App(page, ADDRESS);
      const [begin, done] = await prepare(app);
      await app.settled();
      await begin.click();
      const began = performance.now();
      await page.waitForFunction(() => !document.querySelector("progress"), null, { timeout: 0 });
      const took = performance.now() - began;
      await expect(done).toBeVisible();
      await page.close();
      return Math.round(took);
    };
    const cores = availableParallelism();
    let [one, all] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS_OF_A_LONG_STUDY; round++) {
      one = Math.min(one, await millisOn(1));
      all = Math.min(all, await millisOn(cores));
    }
    const ratio = (one / all).toFixed(2);
    console.log(`${what}: ${one} ms on one core, ${all} ms on ${cores}, ${ratio} times as fast`);
  });
}

test("playing", async ({ app, page }) => {
  await app.go("start");
  await app.give({ name: "room100.toml", text: ROOM_100 });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Results");
  await app.go("watch");
  await app.settled();
  await app.field("Speed").selectOption("Fast");
  const gaps = await frameGaps(page, () => app.button("Play").waitFor());
  report(`Between ${gaps.length} frames of a fast evening on 100 tables`, gaps);
});

test("hosting", async ({ app, page }) => {
  const text = `version = 1
name = "Invented Quay"
service = { opens = "20:00", last_arrival = "01:00", reset = 5 }
tables = [{ ids = "1-30", seats = 2, join = { max = 2 } }, { ids = "31-54", seats = 4, join = { max = 2 } }, { ids = "55-60", seats = 6 }]
parties = [{ size = "1-2", share = 50, stay = { mean = 70, sd = 20 } }, { size = "3-6", share = 50, stay = { mean = 85, sd = 25 } }]
walk_ins = { per_hour = 30, patience = 25 }`;
  const rows = Array.from(
    { length: 100 },
    (_, row) => `${clockAt(15 * (row % 19))},${[2, 4, 2, 3, 6][row % 5]},,Guest ${row},`,
  );
  await page.setViewportSize({ width: 1024, height: 768 });
  await app.go("tonight");
  await app.give({ name: "room.toml", text }, bookOf(rows));
  await expect(app.panel("book.csv")).toBeVisible();
  await app.type("Rehearse from", "21:30");
  await app.button("Rehearse").click();
  await app.button("Walk-in of 2").waitFor();
  const [shown, quoted] = [[], []];
  for (let round = 0; round < 60; round++) {
    await app.settled();
    for (const button of [
      app.button(`Walk-in of ${[2, 4, 2, 3][round % 4]}`),
      page.locator(".side-panel .primary"),
    ]) {
      const [frame, all] = await button.evaluate(async (target: HTMLElement) => {
        const began = performance.now();
        target.click();
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        const drawn = performance.now() - began;
        while (document.querySelector("[aria-busy=true]")) await new Promise(requestAnimationFrame);
        return [drawn, performance.now() - began];
      });
      shown.push(frame);
      quoted[round] = all;
    }
  }
  await page.screenshot({ path: test.info().outputPath("sixty-tables.png") });
  report("From a tap at a stand of 60 tables to its frame", shown);
  report("From that tap to new quotes", quoted);
});
