import { strFromU8, unzipSync } from "fflate";

import { App, example, expect, maitre, ORDERS, test } from "./support";

const KEY = "maitre:restaurant";

test("saved files are those that the command line reads and writes", async ({ app }) => {
  await app.go("floor");
  await app.button("Counter").click();
  await app.go("keep");
  await app.settled();
  const { name, bytes } = await app.download("Save the restaurant");
  expect(name).toBe("friday-dinner.toml");
  const mine = { name, text: bytes };
  const run = maitre(`simulate ${name} --format csv --report report.html --plots charts`, mine);
  expect(await app.saved("Save as CSV")).toBe(run.output);
  expect(await app.saved("Save the report")).toBe(run.read("report.html"));
  const charts = unzipSync((await app.download("Save the charts")).bytes);
  expect(strFromU8(charts["floor-plan.svg"])).toBe(run.read("charts/floor-plan.svg"));
  const records = maitre(`simulate ${name} --runs 1 --records records.csv`).read("records.csv");
  expect(await app.saved("Save the records")).toBe(records);
});

test("work outlives a reload, and shows in a second tab", async ({ app, page, context }) => {
  const other = new App(await context.newPage());
  await other.go("rules");
  await app.go("rules");
  await app.type("Clearing a table takes", "9");
  await expect(other.field("Clearing a table takes")).toHaveValue("9");
  await other.type("Last seating", "23:00");
  // Its steps could now belong to a restaurant that the other tab has put by.
  await expect(app.button("Undo")).toBeDisabled();
  await page.reload();
  await expect(app.field("Clearing a table takes")).toHaveValue("9");
});

test("work that was saved as version 1 opens whole", async ({ app, page }) => {
  const project = {
    scenario: example("bistro.toml").text,
    today: example("friday.toml").text,
    draft: "half a thought",
    origin: "exports",
    doubt: "It was doubted.",
  };
  const data = { project, shelf: [{ name: "Quay", project, at: 0 }], runs: 50, seed: 3 };
  await app.go("results");
  await page.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [KEY, JSON.stringify({ version: 1, data })],
  );
  await page.reload();
  await expect(page.getByText("Small bistro: 50 services, seed 3")).toBeVisible();
  await expect(page.getByText("It was doubted.")).toBeVisible();
  await app.go("rules/text");
  await expect(page.getByRole("textbox")).toHaveValue("half a thought");
  await app.go("start");
  await expect(app.button("Open Quay")).toBeVisible();
});

for (const found of ['{"version":2,"data":{}}', "{broken"]) {
  test(`saved work such as ${found} is left until the user replaces it`, async ({ app, page }) => {
    await app.go("rules");
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [KEY, found]);
    await page.reload();
    await app.type("Clearing a table takes", "9");
    expect(await page.evaluate((key) => localStorage.getItem(key), KEY)).toBe(found);
    await app.button("Replace it").click();
    await app.button("Yes, replace it").click();
    expect(await app.scenario()).toContain("reset = 9");
  });
}

test("a browser that keeps nothing is said to, and the app still works", async ({ app, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.go("rules");
  await app.type("Clearing a table takes", "9");
  await expect(page.getByText("This browser will not keep your work.")).toBeVisible();
  await app.go("keep");
  expect(await app.saved("Save the restaurant")).toContain("reset = 9");
});

test("everything can be forgotten", async ({ app, page }) => {
  await app.openExample("Late bar");
  await app.go("import");
  await app.give(ORDERS[0]);
  await expect(app.panel("Your files")).toBeVisible();
  await app.go("keep");
  await app.button("Forget everything").click();
  await Promise.all([page.waitForEvent("load"), app.button("Yes, forget everything").click()]);
  await expect(page.locator(".restaurant-bar")).toContainText("Friday dinner");
  await app.go("import");
  await expect(page.getByText("Drop your exports here")).toBeVisible();
});
