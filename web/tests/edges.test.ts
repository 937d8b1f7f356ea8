// Small things that a user stumbles on.
import { expect, ORDERS, test } from "./support";

const STOOLS = `version = 1
service = { opens = "18:00", last_arrival = "21:00", reset = 20 }
tables = [{ ids = ["Bar"], seats = 4, shared = true }, { ids = ["9"], seats = 4 }]
parties = [{ size = "1-2", share = 1, stay = 30 }]
walk_ins = { per_hour = 30, patience = 60 }
seating = { keep = [{ seats = 4, last = 1, for = 3 }] }`;

test("each site has a button, and a file from exports is called after them", async ({ app }) => {
  const rows = ["Quay", "Quay", "Cellar"].map((site, row) => `${site},2026-03-13,19:0${row},2`);
  await app.go("import");
  await app.giveForModel({
    name: "till-2026.csv",
    text: ["Location,Date,Time,Guests", ...rows].join("\n"),
  });
  await app
    .button(/Cellar/)
    .first()
    .click();
  await app.go("import");
  await app.settled();
  expect((await app.download("Save the report")).name).toBe("till-review.html");
});

test("keeping to one section unticks the others", async ({ app, page }) => {
  await app.go("import");
  await app.giveForModel(...ORDERS);
  await page.getByLabel(/^Bar \(/).check();
  await page.getByLabel(/^Dining Room \(/).check();
  await app
    .button(/^Only where .*Dining Room/)
    .first()
    .click();
  await expect(page.getByLabel(/^Bar \(/)).not.toBeChecked();
});

test("a broken scenario does not take an export with it", async ({ app }) => {
  await app.go("start");
  await app.give({ name: "mine.toml", text: "version = 1\ntabels = []" }, ORDERS[0]);
  await expect(app.field("Files")).toHaveText(ORDERS[0].name);
  await expect(app.alert).toContainText("tabels");
});

test("other answers change the restaurant, and add none", async ({ app }) => {
  for (const count of ["5", "6"]) {
    await app.go("start/questions");
    await app.type("Tables for 2", count);
    await app.button("Show my results").click();
  }
  await app.go("start");
  await expect(app.button("Open My restaurant")).toHaveCount(0);
});

test("a counter is shared, and no table is put on another", async ({ app }) => {
  await app.go("floor");
  await app.table("1").dragTo(app.table("2"), { steps: 4 });
  await expect(app.alert).toContainText("Table 2 stands there");
  await app.field("Kind").selectOption("Counter");
  await expect(app.field("Strangers sit side by side")).toBeChecked();
});

test("servers that one shift has can be set for all, and the focus stays", async ({
  app,
  page,
}) => {
  await app.go("rules");
  await app.button("Add a shift").click();
  await expect(app.button("dinner")).toContainText("Every day");
  await app.type("Name of the shift", "late");
  await expect(app.field("Name of the shift")).toBeFocused();
  await app.go("rules/house");
  await app.field("Servers have a limit").check();
  await app.button("All shifts").click();
  await app.type("Each has at most", "5");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.button("dinner").click();
  await expect(app.field("Each has at most")).toHaveValue("5");
  const [field, bar] = await Promise.all(
    [app.field("Each has at most"), app.panel("Results so far")].map(async (one, position) => {
      if (position === 0) await one.focus();
      return one.boundingBox();
    }),
  );
  expect(field.y + field.height).toBeLessThanOrEqual(bar.y);
});

test("the playback says why, and a reload keeps its night", async ({ app, page }) => {
  await app.go("start");
  await app.give({ name: "stools.toml", text: STOOLS });
  await expect(app.title).toHaveText("My restaurant");
  await app.go("watch");
  await app.button("A bad night").click();
  await app.settled();
  await app.field("Time of the evening").fill("45");
  await expect(
    page.getByText("The free tables that suit them are booked or kept").first(),
  ).toBeVisible();
  await expect(page.getByText("for 3+")).toBeVisible();
  await expect(page.locator(".chair.kept")).not.toHaveCount(0);
  await page
    .getByText(/^and \d+ more$/)
    .first()
    .click();
  await expect(page.locator(".door li").nth(7)).toBeVisible();
  await app.reload();
  await expect(app.button("A bad night")).toHaveAttribute("aria-pressed", "true");
});

test("a search needs a size, and its answer outlives a reload", async ({ app, page }) => {
  await app.go("plan/mix");
  for (const tick of await page.getByLabel(/^For \d+$/).all()) await tick.uncheck();
  await expect(app.button("Find the best mix")).toBeDisabled();
  await app.go("plan/capacity");
  await app.type("Nine parties in ten sit within", "12");
  await app.button("Draw the curve").click();
  await app.settled();
  const finding = await app.finding.innerText();
  await app.reload();
  await expect(app.finding).toHaveText(finding);
  await app.go("plan/busier");
  await expect(app.finding).toContainText("20% busier");
});

test("the menu fits 600 pixels", async ({ app, page }) => {
  await page.setViewportSize({ width: 600, height: 900 });
  await app.go("results");
  await expect(page.getByRole("link", { name: "Restaurant" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("Friday dinner: 1,000 services", { exact: true })).toBeVisible();
});
