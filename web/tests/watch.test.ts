import { expect, test } from "./support";

const SLIDER = "Time of the evening";

test("an evening plays, pauses and scrubs", async ({ app, page }) => {
  await app.go("watch");
  await expect(page.locator(".table.seated").first()).toBeVisible();
  await app.button("Pause").click();
  await expect(app.button("Play")).toBeVisible();
  await app.field(SLIDER).fill("150");
  await expect(page.locator(".clock")).toHaveText("19:30");
  await app.field(SLIDER).press("End");
  await expect(page.locator(".chair.taken")).toHaveCount(0);
  await app.button("Play").click();
  await expect(page.locator(".clock")).toHaveText(/^17:/);
});

test("a bad night has a queue, and more who leave", async ({ app, page }) => {
  const leavers = async () => {
    await app.settled();
    const summary = await page.getByText("This night ends").innerText();
    return Number(/(\d+) part\w+ leaves? unserved/.exec(summary)[1]);
  };
  await app.go("watch");
  const typical = await leavers();
  await app.button("A bad night").click();
  expect(await leavers()).toBeGreaterThan(typical);
  await app.field(SLIDER).fill("200");
  await expect(page.getByRole("region", { name: /^Waiting: \d/ })).toContainText("min so far");
  await expect(page.getByRole("region", { name: /^Left unserved: \d/ })).toContainText("waited");
});

test("joined tables are tied together while their party is there", async ({ app, page }) => {
  const text = `version = 1
service = { opens = "17:00", last_arrival = "18:00" }
tables = [{ ids = "1-2", seats = 2, join = { max = 2 } }]
parties = [{ size = 4, share = 1, stay = 90 }]
walk_ins = { per_hour = 30, patience = 5 }`;
  await app.go("start");
  await app.give({ name: "pair.toml", text });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Results");
  await app.go("watch");
  await app.field(SLIDER).fill("60");
  await expect(page.locator(".live .tie")).toHaveCount(1);
  await app.field(SLIDER).press("End");
  await expect(page.locator(".live .tie")).toHaveCount(0);
});

test("a counter shows each guest once", async ({ app, page }) => {
  await app.openExample("Ramen counter");
  await app.go("watch");
  await app.field(SLIDER).fill("60");
  const taken = await page.locator(".chair.taken").count();
  expect(taken).toBeGreaterThan(2);
  await expect(page.locator(".caption")).toHaveText(`${taken} seated`);
});

test("the longest wait is no shorter than that of a party who left", async ({ app, page }) => {
  await app.openExample("Small bistro");
  await app.go("watch");
  await app.button("A bad night").click();
  for (let night = 0; night < 4; night++) {
    await app.settled();
    await app.field(SLIDER).press("End");
    const list = await page.getByRole("region", { name: /^Left unserved: \d/ }).innerText();
    const waits = [...list.matchAll(/waited (\d+) min/g)].map(([, minutes]) => Number(minutes));
    const summary = await page.getByText("This night ends").innerText();
    expect(waits).not.toEqual([]);
    expect(Number(/longest wait is (\d+)/.exec(summary)[1])).toBeGreaterThanOrEqual(
      Math.max(...waits),
    );
    await app.button("Another like it").click();
  }
});
