import { type App, example, expect, maitre, test } from "./support";

const BISTRO = example("bistro.toml");

async function request(app: App, time: string, guests: string) {
  await app.field("Time").fill(time);
  await app.type("Guests", guests);
}

test.beforeEach(async ({ app }) => {
  await app.go("tonight");
  await app.button("Try an invented bistro and its book").click();
  await expect(app.finding).toContainText("13 of 13");
});

test("a request that does not fit is re-seated into the book", async ({ app, page }) => {
  await expect(page.getByRole("img", { name: /table by table/ })).toBeVisible();
  await request(app, "20:00", "8");
  await expect(app.finding).toHaveText(/^Not at 20:00/);
  await app.button("Re-seat with the fewest moves").click();
  await expect(page.getByText(/Move the party of 3 at 19:00 \(Hazel/)).toBeVisible();
  const book = { name: "new.csv", text: await app.saved("Save the new book") };
  const checked = maitre("check new.csv --scenario bistro.toml", book, BISTRO);
  expect(checked.output).toMatch(/^No problems in 14 bookings/);
  await app.button("Make this the book").click();
  await expect(app.finding).toContainText("14 of 14");
  await app.field("Go back to").selectOption("invented-book.csv, with 1 request");
  await expect(page.getByText("20:00 for 8")).toBeVisible();
});

test("a mistyped request leaves the book on view", async ({ app }) => {
  await request(app, "teatime", "4");
  await expect(app.alert).toContainText("teatime");
  await expect(app.finding).toContainText("13 of 13");
});

test("closing a table names its bookings, and old moves go", async ({ app, page }) => {
  await app.field("Close a table").selectOption("1");
  await expect(page.locator(".notice.warning")).toContainText("line 2");
  await app.button("Re-seat with the fewest moves").click();
  await expect(page.getByText(/Move the party of 2 at 17:30 \(Alder/)).toBeVisible();
  await app.button("Remove 1 is closed").click();
  await expect(page.getByText(/Move the party/)).toHaveCount(0);
});

test("the host's sheet goes to the printer", async ({ app, page }) => {
  await page.evaluate(() => {
    // Capturing runs before the app's own handler.
    const onLoad = ({ target }) => {
      if (!target.contentWindow) return;
      target.contentWindow.print = () => (window.printed = target.contentDocument.body.innerText);
    };
    document.addEventListener("load", onLoad, true);
  });
  await app.button("Print the host's sheet").click();
  await expect.poll(() => page.evaluate(() => window.printed)).toContain("Alder");
});

test("an empty book takes requests", async ({ app }) => {
  await app.button("Close the book").click();
  await app.button("Start an empty book").click();
  await request(app, "7:30 pm", "4");
  await expect(app.finding).toHaveText(/^Yes/);
});

test("a room file gets the command line's quotes", async ({ app }) => {
  await app.go("tonight/room");
  await app.give(example("room.csv"));
  await expect(app.button("Close the file")).toBeVisible();
  await app.type("The time now", "19:40");
  await app.settled();
  const words = "quote bistro.toml --room room.csv --now 19:40";
  expect(maitre(words, BISTRO, example("room.csv")).output).toContain(
    await app.finding.innerText(),
  );
});

test("the room is filled from the book, and corrected by hand", async ({ app, page }) => {
  await app.go("tonight/room");
  await app.type("The time now", "7:20 pm");
  await app.button("Fill it from the book").click();
  await expect(page.getByText(/The room has 8 parties seated, 0 waiting/)).toBeVisible();
  await app.button("Add a party").click();
  await expect(page.getByText(/8 parties seated, 1 waiting/)).toBeVisible();
  await app.type("Table, line 2", "99");
  const row = page.getByRole("listitem").filter({ has: app.field("Table, line 2") });
  await expect(row).toContainText('no table "99"');
});

test("a book with added requests is not closed or lost by a slip", async ({ app, page }) => {
  await request(app, "20:00", "8");
  await expect(page.getByText("20:00 for 8")).toBeVisible();
  await app.button("Close the book").click();
  await app.button("No, keep it").click();
  await app.give(example("book.csv"));
  await expect(app.panel("book.csv")).toBeVisible();
  await app.field("Go back to").selectOption("invented-book.csv, with 1 request");
  await expect(page.getByText("20:00 for 8")).toBeVisible();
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

test("the column of names is picked beside the book", async ({ app, page }) => {
  await app.give(example("book.csv"));
  await expect(app.panel("book.csv")).toBeVisible();
  await app.field("For the host's sheet, guests' names are in").selectOption("guest");
  await app.field("Close a table").selectOption("1");
  await app.button("Re-seat with the fewest moves").click();
  await expect(page.getByText(/Move the party of 2 at 17:30 \(Alder/)).toBeVisible();
});

test("the room gets those who wait, and no book of several dates", async ({ app, page }) => {
  const header = "Date,Time,Guests,Table\n2026-03-13,19:00,2,1\n";
  await app.give({ name: "clash.csv", text: `${header}2026-03-13,19:10,2,1\n` });
  await expect(app.panel("clash.csv")).toBeVisible();
  await app.go("tonight/room");
  await app.type("The time now", "19:20");
  await app.button("Fill it from the book").click();
  await expect(page.getByText(/The room has 1 party seated, 1 waiting/)).toBeVisible();
  await app.button("Empty the room").click();
  await app.button("Yes, empty the room").click();
  await app.go("tonight");
  await app.give({ name: "two.csv", text: `${header}2026-03-14,19:10,2,1\n` });
  await expect(app.panel("two.csv")).toBeVisible();
  await app.go("tonight/room");
  await app.button("Fill it from the book").click();
  await expect(app.alert).toContainText("several dates");
});

test("rules on trial do not change tonight's answers", async ({ app, page }) => {
  const quotes = async () => {
    await app.go("tonight/room");
    await app.settled();
    return page.getByRole("table").first().innerText();
  };
  await app.go("tonight/room");
  await app.give(example("room.csv"));
  await expect(app.button("Close the file")).toBeVisible();
  await app.type("The time now", "19:40");
  const before = await quotes();
  await app.go("rules");
  await app.type("Clearing a table takes", "40");
  expect(await quotes()).toBe(before);
  await expect(page.getByText("without the changes that you are trying")).toBeVisible();
  await app.button("Make the changes today's").click();
  expect(await quotes()).not.toBe(before);
});

test("a photo does not take the book's place, and a plain list does", async ({ app }) => {
  await app.give({ name: "book.jpg", text: Buffer.from("\xff\xd8\xff\xe0\0\x10", "latin1") });
  await expect(app.alert).toContainText("a picture");
  await expect(app.panel("invented-book.csv")).toBeVisible();
  await app.give({ name: "list.txt", text: "19:00 2\n19:30 4\n" });
  await expect(app.finding).toContainText("2 of 2");
});

test("any date can be picked from a book of several", async ({ app }) => {
  const rows = ["13,19:00,2", "13,19:30,4", "14,19:00,2"].map((row) => `2026-03-${row}`);
  await app.give({ name: "week.csv", text: ["Date,Time,Guests", ...rows].join("\n") });
  await expect(app.panel("week.csv")).toBeVisible();
  await app.button("Re-seat with the fewest moves").click();
  await app.field("Date of the service").fill("2026-03-13");
  await app.button("Use this date").click();
  await expect(app.finding).toContainText("2 of 2");
});
