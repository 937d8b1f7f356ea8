import { strFromU8, unzipSync } from "fflate";

import { example, expect, maitre, test } from "./support";

const KEY = "maitre:restaurant:first";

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

test("work outlives a reload, and shows in a second tab", async ({ app, page }) => {
  const other = await app.inNewTab();
  await other.go("rules");
  await app.go("rules");
  await app.type("Clearing a table takes", "9");
  await expect(other.field("Clearing a table takes")).toHaveValue("9");
  await other.type("Last seating", "23:00");
  // Undoing would take back the other tab's edit too.
  await expect(app.button("Undo")).toBeDisabled();
  await page.reload();
  await expect(app.field("Clearing a table takes")).toHaveValue("9");
});

for (const found of ['{"version":3,"data":{}}', "{broken"]) {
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

test("text that is not applied is said to be left out of the files", async ({ app, page }) => {
  await app.go("rules/text");
  await page.getByRole("textbox").fill(example("bistro.toml").text);
  await app.go("keep");
  await expect(app.panel("Save as files")).toContainText("text that is not applied");
  await page.getByRole("link", { name: "Apply or discard it" }).click();
  await app.button("Apply").click();
  await app.go("keep");
  await expect(app.panel("Save as files")).not.toContainText("not applied");
  expect(await app.saved("Save the restaurant")).toBe(example("bistro.toml").text);
});
