import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, maitre, ORDERS, ROOT, test } from "./support";

const NAMES = ORDERS.map(({ name }) => name).join(" ");

test.beforeEach(({ app }) => app.go("import"));

test("exports give the command line's model, with its verdict", async ({ app, page }) => {
  await app.give(...ORDERS);
  await expect(app.finding).toHaveText(/^The model agrees with your history/);
  await expect(app.field("# of Guests")).toHaveValue("size");
  await expect(app.field("Tab Names")).toHaveValue("");
  await page.getByText("The rows that were set aside").click();
  await expect(page.getByRole("cell", { name: "orders-2025-01.csv" }).first()).toBeVisible();
  await app.go("import/model");
  await expect(page.getByRole("img", { name: /History beside the model/ })).toBeVisible();
  await app.button("Use this model").click();
  const fitted = maitre(`fit ${NAMES} --out mine.toml`, ...ORDERS);
  expect(await app.scenario()).toBe(fitted.read("mine.toml"));
});

test("a section can be picked, and the choice outlives a reload", async ({ app, page }) => {
  await app.give(...ORDERS);
  await page.getByLabel(/^Bar \(/).check();
  await expect(app.panel("Your files")).toContainText("There are 123 parties");
  await page.reload();
  await expect(page.getByLabel(/^Bar \(/)).toBeChecked();
  await page.getByLabel(/^Dining Room \(/).check();
  await expect(app.panel("Your files")).toContainText("There are 2,157 parties");
});

test("a file that cannot be read is mended from its menus and buttons", async ({ app }) => {
  await app.give({ name: "odd.csv", text: "When,Folk\n03/04/2026 19:00,2\n03/05/2026 19:30,4" });
  await expect(app.alert).toContainText("odd.csv, line 1");
  await app.field("Folk").selectOption("size");
  await app.button("Day first").click();
  await expect(app.panel("Your files")).toContainText("from 2026-04-03 to 2026-05-03");
  await app.button("Remove Day first").click();
  await expect(app.button("Month first")).toBeVisible();
});

test("a workbook is read", async ({ app }) => {
  const name = "merged-table.xlsx";
  await app.give({ name, text: readFileSync(join(ROOT, "tests/files", name)) });
  await expect(app.panel("Your files")).toContainText(/There are \d+ parties/);
});

test("a wrong file among the exports is named, and the others stay", async ({ app }) => {
  await app.give(...ORDERS);
  await expect(app.button("Use this model")).toBeVisible();
  await app.give({ name: "logo.png", text: Buffer.from([137, 80, 78, 71, 0, 0, 0, 13, 255]) });
  await expect(app.alert).toContainText("logo.png");
  await expect(app.button("Use this model")).toBeHidden();
  await app.button("Remove logo.png").click();
  await expect(app.button("Use this model")).toBeVisible();
});

test("a doubted model stays doubted on later screens", async ({ app, page }) => {
  await app.give(...ORDERS);
  await app.type("Last date", "2025-01-09");
  await app.button("Use this model all the same").click();
  await expect(page.getByText("Take these figures with care")).toBeVisible();
  await app.go("plan");
  await expect(page.getByText("Take these figures with care")).toBeVisible();
});
