import type { Locator, Page } from "@playwright/test";

import { example, expect, test } from "./support";

async function middleOf(thing: Locator) {
  const { x, y, width, height } = await thing.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page: Page, thing: Locator, across: number, down: number) {
  const { x, y } = await middleOf(thing);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 4 });
  await page.mouse.up();
}

test.beforeEach(async ({ app }) => {
  await app.go("floor");
  await app.settled();
});

test("dragging moves a table and no figure, and can be undone", async ({ app, page }) => {
  const figures = await app.panel("Results so far").innerText();
  const before = await middleOf(app.table("6"));
  await drag(page, app.table("6"), 90, 0);
  await app.settled();
  expect((await middleOf(app.table("6"))).x - before.x).toBeCloseTo(90, -1.5);
  expect(await app.panel("Results so far").innerText()).toBe(figures);
  await page.keyboard.press("Control+z");
  expect(await app.scenario()).toBe(example("friday.toml").text);
  await app.button("Redo").click();
  expect(await app.scenario()).toContain("at = [");
});

test("the handle resizes a table, and the figures follow", async ({ app, page }) => {
  await app.table("B1").click();
  const metre = (await app.table("B1").locator(".top").boundingBox()).width / 1.3;
  await drag(page, page.locator(".handle circle"), 1.2 * metre, 0);
  await expect(app.field("Seats")).toHaveValue("8");
  await expect(app.panel("Results so far")).toContainText("was");
});

test("tables, booths and counters are added, named, placed and deleted", async ({ app }) => {
  await app.button("Booth").click();
  await expect(app.panel("Table B5")).toBeVisible();
  await app.button("Counter").click();
  await expect(app.field("Strangers sit side by side")).toBeChecked();
  await app.type("Name", "Bar");
  await app.type("Section", "front");
  await app.button("Table for 2").click();
  await expect(app.field("Section")).toHaveValue("front");
  await app.button("Delete").click();
  await expect(app.panel("22 tables, 82 seats")).toBeVisible();
  expect(await app.scenario()).toContain('ids = "Bar"');
});

test("tables are joined and parted", async ({ app }) => {
  await app.table("21").click();
  await app.table("22").click({ modifiers: ["Shift"] });
  await app.button("Let these 2 be joined").click();
  expect(await app.scenario()).toMatch(/combinations[\s\S]*seats = 12/);
  await app.table("1").click();
  await app.button("Remove 1 + 2 for 4").click();
  await expect(app.panel("Table 1").getByRole("listitem")).toHaveCount(0);
});

test("a refused name shows at its field and changes nothing", async ({ app }) => {
  await app.table("1").click();
  await app.type("Name", "2");
  await expect(app.field("Name")).toHaveAccessibleDescription(/Duplicate table id "2"/);
  await expect(app.button("Undo")).toBeDisabled();
});

test("what was typed goes to its own table when another is picked", async ({ app }) => {
  await app.table("21").click();
  await app.field("Seats").fill("9");
  await app.table("22").click();
  await expect(app.table("21")).toHaveAccessibleName("Table 21, 9 seats");
  await expect(app.table("22")).toHaveAccessibleName("Table 22, 6 seats");
});

test("the keyboard moves, resizes and deletes", async ({ app, page }) => {
  await app.table("5").focus();
  await page.keyboard.press("Tab");
  const before = await middleOf(app.table("6"));
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("+");
  await expect(app.table("6")).toHaveAccessibleName("Table 6, 3 seats");
  expect((await middleOf(app.table("6"))).x).toBeGreaterThan(before.x + 20);
  await page.keyboard.press("Delete");
  await expect(app.table("6")).toHaveCount(0);
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1180 } });

  test("a finger picks and drags a table", async ({ app, page }) => {
    const { x, y } = await middleOf(app.table("6"));
    const screen = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    for (const step of [20, 40, 60]) await touch("touchMove", [{ x: x + step, y }]);
    await touch("touchEnd", []);
    await expect(app.panel("Table 6")).toBeVisible();
    expect((await middleOf(app.table("6"))).x - x).toBeCloseTo(60, -1.5);
    await app.field("Pick several tables").tap();
    await app.table("B1").tap();
    await expect(app.panel("2 tables")).toBeVisible();
  });
});

test("sharing a table asks before its joins go", async ({ app }) => {
  const shared = app.field("Strangers sit side by side");
  await app.table("1").click();
  await shared.click();
  await expect(app.alert).toContainText("joins will be lost");
  await app.button("No, leave it").click();
  await expect(shared).not.toBeChecked();
  await expect(app.button("Undo")).toBeDisabled();
  await shared.click();
  await app.button("Yes, turn it on").click();
  await expect(shared).toBeChecked();
});

test("keys go through a menu, and only a choice acts", async ({ app, page }) => {
  const joins = app.panel("Table 21").getByRole("listitem");
  await app.table("21").click();
  await app.field("Join with").focus();
  for (const key of ["ArrowDown", "End", "T", "Tab"]) await page.keyboard.press(key);
  await expect(app.field("Join with")).toHaveValue("");
  await expect(app.button("Undo")).toBeDisabled();
  await app.field("Join with").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(joins).toHaveText([/^(21 \+ 2|2 \+ 21) for 8$/]);
  await app.field("Join with").click();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(joins).toHaveCount(2);
});
