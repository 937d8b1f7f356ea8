// The workers do a long study together, and come to what the command line does.

import type { Page } from "@playwright/test";

import { example, expect, maitre, ORDERS, test, withCores } from "./support";

const CORES = 3;

test.beforeEach(async ({ page }) => {
  await withCores(page, CORES);
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.sharers = new Set();
    Worker.prototype.postMessage = function (order) {
      for (const [position, share] of (order.shares ?? []).entries()) {
        // A share begins with the number of its parts.
        if (share[0] > 0) window.sharers.add(position);
      }
      post.call(this, order);
    };
  });
});

/** How many workers have done a part of any step since this was last asked. */
function sharers(page: Page): Promise<number> {
  return page.evaluate(() => {
    const count = window.sharers.size;
    window.sharers.clear();
    return count;
  });
}

test("a short study stays in one worker, and all take part in a search", async ({ app, page }) => {
  await app.go("results");
  await app.settled();
  expect(await sharers(page)).toBe(0);
  await app.go("plan/rules");
  await app.button("Find the best rules").click();
  await app.button("Apply to my restaurant").click({ timeout: 150_000 });
  expect(await sharers(page)).toBe(CORES);
  const tuned = maitre("tune friday.toml --out new.toml", example("friday.toml"));
  expect(await app.scenario()).toBe(tuned.scenario("new.toml"));
});

test("all take part in a fit, and in the plan from it", async ({ app, page }) => {
  test.slow();
  const [january] = ORDERS;
  await app.go("import");
  await app.giveForModel(january);
  await app.button(/^Use this model/).click();
  expect(await sharers(page)).toBe(CORES);
  await app.go("plan");
  await app.button("Make me a plan").click();
  await app.button("Make this my restaurant").click({ timeout: 300_000 });
  expect(await sharers(page)).toBe(CORES);
  const planned = maitre(`advise ${january.name} --out new.toml`, january);
  await app.go("keep");
  expect(await app.saved("Save the restaurant")).toBe(planned.scenario("new.toml"));
});
