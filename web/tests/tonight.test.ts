import { type App, example, expect, maitre, test } from "./support";

const BISTRO = example("bistro.toml");

async function rehearse(app: App, time: string) {
  await app.type("Rehearse from", time);
  await app.button("Rehearse").click();
  await expect(app.page.locator("time")).toHaveText(time);
  await app.settled();
}

test.beforeEach(async ({ app }) => {
  await app.go("tonight");
  await app.button("Try an invented bistro and its book").click();
  await expect(app.finding).toContainText("13 of 13");
});

test("a booking whose table was taken out is not forgotten", async ({ app, page }) => {
  await app.go("floor");
  await app.table("20").click();
  await app.button("Delete").click();
  await app.go("tonight");
  await app.button("Make the changes today's").click();
  await expect(page.getByText(/so this party of 6 needs another/).first()).toBeVisible();
  await expect(app.finding).toContainText("of 13 parties");
  await app.button("Undo").click();
  await expect(app.finding).toContainText("13 of 13");
});

test("a photo does not take the book's place, and a plain list does", async ({ app }) => {
  await app.give({ name: "book.jpg", text: Buffer.from("\xff\xd8\xff\xe0\0\x10", "latin1") });
  await expect(app.alert).toContainText("a picture");
  await expect(app.panel("invented-book.csv")).toBeVisible();
  await app.give({ name: "list.txt", text: "19:00 2\n19:30 4\n" });
  await expect(app.finding).toContainText("2 of 2");
});

test("a closed table's bookings get others", async ({ app, page }) => {
  await app.field("Close a table").selectOption("1");
  await expect(page.locator(".notice.warning")).toContainText("line 2");
  await rehearse(app, "17:00");
  await expect(app.table("1")).toContainText("closed");
  await expect(app.button(/Alder/)).toContainText("table 4");
});

test("a request that does not fit is taken with its moves", async ({ app, page }) => {
  await rehearse(app, "17:00");
  await app.button("New booking").click();
  await app.field("Time").selectOption("20:00");
  await app.button("Booking for 8").click();
  await expect(page.getByText("Yes, with 3 moves.")).toBeVisible();
  await expect(page.getByText(/Hazel \(3 at 19:00\) moves from 12/)).toBeVisible();
  await app.button(/^Book 8 at 20:00/).click();
  await app.button("More").click();
  const book = { name: "new.csv", text: await app.saved("Save the book") };
  expect(maitre("check new.csv --scenario bistro.toml", book, BISTRO).output).toMatch(
    /^No problems in 14 bookings/,
  );
});

test("a room's file opens as it is, and the saved room gets the same quotes", async ({
  app,
  page,
}) => {
  await app.give(example("room.csv"));
  await expect(app.panel("room.csv")).toBeVisible();
  await rehearse(app, "19:40");
  await expect(page.locator(".tile.seated")).toHaveCount(13);
  const [two, four, six] = await page.locator(".quotes dd").allInnerTexts();
  await app.button("More").click();
  const room = { name: "now.csv", text: await app.saved("Save the room") };
  const { output } = maitre(
    "quote bistro.toml --room now.csv --now 19:40 --runs 200",
    BISTRO,
    room,
  );
  expect(output).toContain(`quote ${two} for two, ${four} for four and ${six} for six`);
});

test("an earlier book is not lost by opening another", async ({ app }) => {
  await app.give(example("book.csv"));
  await expect(app.panel("book.csv")).toBeVisible();
  await app.field("Go back to").selectOption("invented-book.csv");
  await expect(app.panel("invented-book.csv")).toBeVisible();
});

test("rules on trial do not change tonight's service", async ({ app, page }) => {
  await app.go("floor");
  await app.table("20").click();
  await app.button("Delete").click();
  await app.go("tonight");
  await expect(page.getByText("without the changes that you are trying")).toBeVisible();
  await rehearse(app, "19:00");
  await expect(app.table("20")).toBeVisible();
});

test("any date can be picked from a book of several, and another day's is named", async ({
  app,
  page,
}) => {
  const rows = ["13,19:00,2", "13,19:30,4", "14,19:00,2"].map((row) => `2026-03-${row}`);
  await app.give({ name: "week.csv", text: ["Date,Time,Guests", ...rows].join("\n") });
  await expect(app.panel("week.csv")).toBeVisible();
  await app.button("Rehearse").click();
  await app.field("Date of the service").fill("2026-03-13");
  await app.button("Use this date").click();
  await expect(app.finding).toContainText("2 of 2");
  await rehearse(app, "18:00");
  await expect(page.getByText("It is the book of 2026-03-13")).toBeVisible();
});
