import { type App, expect, maitre, ORDERS, test } from "./support";

const FILES = ORDERS.map(({ name }) => name).join(" ");

test("marks change the forecast as the flags do, and it prints on one sheet", async ({
  app,
  page,
}) => {
  await app.go("week");
  await app.give(...ORDERS);
  await expect(app.finding).toContainText("Expect about", { timeout: 150_000 });
  await expect(page.getByText("your servers' average at the peak of a hard service")).toBeVisible();

  const { days } = JSON.parse(maitre(`forecast ${FILES} --format json`, ...ORDERS).output);
  const marks = page.locator(".marks");
  await app.field("Guests", marks.nth(0)).selectOption("Shut");
  await app.field("Guests", marks.nth(1)).selectOption("40% more");
  await app.type("Other tables that a function has", "1-3", marks.nth(2));
  await app.type("Most parties for a server", "4");
  await expect(app.button("Print the page")).toBeDisabled();
  await app.button("Update the forecast").click();
  await app.settled();

  const flags = `--event ${days[0].date}=0 --event ${days[1].date}=1.4 --close ${days[2].date}=1-3`;
  const own = maitre(`forecast ${FILES} ${flags} --parties-each 4 --report week.html`, ...ORDERS);
  expect(await app.saved("Save the report")).toBe(own.read("week.html"));

  await page.evaluate(() => (window.print = () => undefined));
  await app.button("Print the page").click();
  await expect(page.locator(".for-print")).toContainText("Stints");
  const sheets = (await page.pdf({ format: "Letter" }))
    .toString("latin1")
    .match(/\/Type \/Page\b/g);
  expect(sheets).toHaveLength(1);
});

async function haveAMarkRefused(app: App) {
  await app.go("week");
  await app.button("Try invented exports").click();
  await app.settled();
  await app.type("Other tables that a function has", "garden", app.page.locator(".marks").first());
  await app.button("Update the forecast").click();
  await expect(app.alert).toContainText("garden");
}

test("a refused mark stays within reach", async ({ app, page }) => {
  await haveAMarkRefused(app);
  await app.type("Other tables that a function has", "", page.locator(".marks").first());
  await app.button("Update the forecast").click();
  await expect(app.finding).toContainText("Expect about");
});

test("a refused mark can be cleared after leaving the screen", async ({ app }) => {
  await haveAMarkRefused(app);
  await app.go("start");
  await app.go("week");
  await app.button("Clear the marks").click();
  await app.button("Update the forecast").click();
  await expect(app.finding).toContainText("Expect about");
});
