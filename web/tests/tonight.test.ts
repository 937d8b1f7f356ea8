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
  await page.reload();
  await app.button("Back to invented-book.csv").click();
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
