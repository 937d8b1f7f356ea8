import { statSync } from "node:fs";

import { test as bare } from "@playwright/test";

import { BUILT, example, expect, host, ORDERS, test, watchForMischief } from "./support";

test("an example's result shows on opening", async ({ app, page }) => {
  await app.go("start");
  await expect(app.finding).toHaveText(/^An average service has 1\d\d covers/);
  await expect(page.getByText("Invented example")).toBeVisible();
  expect(statSync(BUILT).size).toBeLessThan(6e6);
});

bare("it works from a static server, and its policy stops every request", async ({ page }) => {
  const { address, asked, close } = await host();
  try {
    const mischief = watchForMischief(page, address);
    await page.goto(address);
    await expect(page.locator(".finding")).toHaveText(/^An average service/);
    expect(mischief).toEqual([]);
    await expect(page.evaluate(() => fetch("/elsewhere"))).rejects.toThrow(/Failed to fetch/);
    expect(asked).toEqual(["/maitre.html"]);
  } finally {
    close();
  }
});

test("a few answers make a restaurant", async ({ app, page }) => {
  await app.go("start/questions");
  await app.type("Name", "Quay");
  await app.type("Tables for 8", "one");
  await app.button("Show my results").click();
  await expect(app.field("Tables for 8")).toBeFocused();
  await app.type("Tables for 8", "1");
  await app.field("Of those, how many book").fill("50");
  await app.button("Show my results").click();
  await expect(page.getByText("Quay: 1,000 services")).toBeVisible();
  await expect(page.getByText("were assumed")).toBeVisible();
  expect(await app.scenario()).toMatch(/seats = 8[\s\S]*\[bookings\]/);
});

test("dropped exports go to the import", async ({ app, page }) => {
  await app.go("start");
  await page.evaluate(({ name, text }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, ORDERS[0]);
  await expect(app.panel("Your files")).toContainText(/There are \d+ parties/);
});

test("a wrong scenario is named by its line, and costs nothing", async ({ app }) => {
  await app.openExample("Small bistro");
  await app.go("start");
  await app.give({ name: "mine.toml", text: example("friday.toml").text.replace("reset", "rest") });
  await expect(app.alert).toHaveText(/mine.toml, line 10: Unknown key "rest"/);
  expect(await app.scenario()).toBe(example("bistro.toml").text);
});

test("a restaurant that makes way for another can be opened again", async ({ app }) => {
  await app.go("rules");
  await app.type("Name of the restaurant", "Quay");
  const quay = await app.scenario();
  await app.openExample("Late bar");
  await app.reopen("Quay");
  expect(await app.scenario()).toBe(quay);
});

test("users' text stays text", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.go("rules");
  await app.type("Name of the restaurant", markup);
  await app.go("floor");
  await app.table("1").click();
  await app.type("Section", markup);
  await app.type("Name", "<i>");
  for (const screen of ["floor", "watch", "results"]) {
    await app.go(screen);
    await app.settled();
    await expect(page.locator("img[src=x], main i")).toHaveCount(0);
  }
  await expect(page.getByText(`${markup}: 1,000 services`)).toBeVisible();
  const isDrawn = (images) => images.length > 0 && images.every((one) => one.naturalWidth > 0);
  await expect.poll(() => page.locator("img").evaluateAll(isDrawn)).toBe(true);
  expect(await app.saved("Save the report")).not.toContain(markup);
});
