// Every screen, on a tablet held either way, in its empty, busy, full and error states. Each is checked for
// accessibility, and a picture of it is left in test-results.

import { AxeBuilder } from "@axe-core/playwright";

import { type App, expect, ORDERS, test } from "./support";

type Look = (name: string) => Promise<void>;

/** Until the returned function is called, the workers are given no orders, so a study stays busy. */
async function stall({ page }: App) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (message) {
      held.push(() => post.call(this, message));
    };
    window.resume = () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  });
  return () => page.evaluate(() => window.resume());
}

async function whileBusy(app: App, begin: () => Promise<unknown>, look: () => Promise<void>) {
  const resume = await stall(app);
  await begin();
  await expect(app.page.getByRole("progressbar").first()).toBeVisible();
  await look();
  await resume();
  await app.settled();
}

const TOO_LARGE = `version = 1
service = { opens = "17:00", last_arrival = "22:00" }
tables = [{ ids = "1-3", seats = 4 }]
parties = [{ size = 2, share = 1, stay = 60 }]
walk_ins = { per_hour = 9000, max_waiting = 1 }`;

const TOURS: Record<string, (app: App, look: Look) => Promise<void>> = {
  async start(app, look) {
    await app.go("start");
    await app.settled();
    await look("full");
    await app.give({ name: "mine.toml", text: "version = 1\ntabels = []" });
    await expect(app.alert).toBeVisible();
    await look("error");
    await app.page.getByRole("link", { name: "Answer a few questions" }).click();
    await app.type("Opens", "teatime");
    await look("questions");
  },
  async import(app, look) {
    await app.go("import");
    await look("empty");
    await whileBusy(
      app,
      () => app.give(...ORDERS),
      () => look("busy"),
    );
    await look("review");
    await app.go("import/reading");
    await look("full");
    await app.go("import/model");
    await look("model");
    await app.confirm("Remove all");
    await app.go("import");
    await app.give({ name: "odd.csv", text: "When,Folk\n03/04/2026 19:00,2\n03/05/2026 19:30,4" });
    await expect(app.field("Folk")).toBeVisible();
    await look("error");
  },
  async floor(app, look) {
    await app.openExample("A whole week");
    await app.go("floor");
    await look("empty");
    await app.table("12").click();
    await whileBusy(
      app,
      () => app.type("Seats", "6"),
      () => look("busy"),
    );
    await app.type("Name", "11");
    await look("error");
  },
  async rules(app, look) {
    await app.openExample("Small bistro");
    await app.go("rules");
    await app.type("Clearing a table takes", "soon");
    await look("error");
    await app.openExample("A whole week");
    await app.go("rules");
    await look("week");
    await app.go("rules/parties");
    await app.button("weekend").click();
    await look("parties");
    await app.go("rules/house");
    await whileBusy(
      app,
      () => app.button("Keep tables for large parties").click(),
      () => look("busy"),
    );
    await app.go("rules/text");
    await app.page.getByRole("textbox").fill(TOO_LARGE.replace("seats", "saets"));
    await expect(app.alert).toBeVisible();
    await look("text");
  },
  async results(app, look) {
    await app.go("results");
    await app.settled();
    await look("full");
    await whileBusy(
      app,
      () => app.go("start").then(() => app.button(/^A whole week/).click()),
      () => look("busy"),
    );
    await look("week");
    await app.go("start");
    await stall(app);
    await app.button(/^Late bar/).click();
    await app.button("Cancel").click();
    await look("empty");
  },
  async watch(app, look) {
    await app.openExample("A whole week");
    await whileBusy(
      app,
      () => app.go("watch"),
      () => look("busy"),
    );
    await app.button("weekend").click();
    await app.button("A bad night").click();
    await app.settled();
    await app.field("Time of the evening").fill("0");
    await look("empty");
    await app.field("Time of the evening").fill("165");
    await look("full");
    await app.go("start");
    await app.give({ name: "crowd.toml", text: TOO_LARGE });
    await app.button("Cancel").click();
    await app.go("watch");
    await expect(app.alert).toBeVisible();
    await look("error");
  },
  async plan(app, look) {
    await app.go("plan/compare");
    await look("compare-empty");
    await app.go("plan");
    await look("empty");
    await whileBusy(
      app,
      () => app.button("Make me a plan").click(),
      () => look("busy"),
    );
    await look("full");
    await app.button("Apply to my restaurant").click();
    await app.go("plan/compare");
    await app.settled();
    await look("compare");
    await app.go("plan/busier");
    await app.settled();
    await look("busier");
    await app.go("plan/capacity");
    await app.button("Draw the curve").click();
    await app.settled();
    await look("capacity");
    await app.go("plan/mix");
    await app.type("Tables that must stay", "B9");
    await app.button("Find the best mix").click();
    await expect(app.alert).toBeVisible();
    await look("error");
  },
  async week(app, look) {
    await app.go("week");
    await look("empty");
    await app.button("Try invented exports").click();
    await app.settled();
    await look("full");
  },

  async tonight(app, look) {
    await app.go("tonight");
    await look("empty");
    await whileBusy(
      app,
      () => app.button("Try an invented bistro and its book").click(),
      () => look("busy"),
    );
    await app.give({ name: "menu.txt", text: "Soup of the day\nFish" });
    await expect(app.alert).toBeVisible();
    await look("error");
  },

  async stand(app, look) {
    const after = async (name: string, ...buttons: (string | RegExp)[]) => {
      for (const button of buttons) await app.button(button).first().press("Enter");
      await app.settled();
      await look(name);
    };
    await app.go("tonight");
    await app.button("Try an invented bistro and its book").click();
    await app.type("Rehearse from", "19:20");
    await app.button("Rehearse").click();
    await after("walk-in", "Walk-in of 6");
    await after("full", "Add to the list", "Walk-in of 2", "Add to the list");
    await after("table", /^Table \S+, seated/);
    await after("large", "9+", "Walk-in of 12");
    await app.button("New booking").click();
    await app.field("Time").selectOption("20:00");
    await after("phone", "Booking for 6");
    await after("more", "More");
  },
  async keep(app, look) {
    await app.go("keep");
    await whileBusy(
      app,
      () => app.type("Seed", "2"),
      () => look("busy"),
    );
    await app.page.evaluate(() => localStorage.setItem("maitre:settings", '{"version":3}'));
    await app.page.reload();
    await app.type("Runs", "many");
    await app.settled();
    await look("error");
  },
};

for (const [width, height] of [
  [1024, 768],
  [820, 1180],
]) {
  for (const [screen, tour] of Object.entries(TOURS)) {
    test(`${screen} at ${width} pixels is accessible, and fits`, async ({ app, page }, info) => {
      await page.setViewportSize({ width, height });
      await tour(app, async (state) => {
        const path = `${info.project.outputDir}/screens/${screen}-${state}-${width}.png`;
        await page.evaluate(() => scrollTo(0, 0));
        await page.screenshot({ path, fullPage: true, animations: "disabled" });
        // What is about to be replaced is faded on purpose.
        const { violations } = await new AxeBuilder({ page }).exclude(".outdated").analyze();
        const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        expect.soft(found, state).toEqual([]);
        const pageWidth = await page.evaluate(() => document.documentElement.scrollWidth);
        expect.soft(pageWidth, state).toBe(width);
      });
    });
  }
}
