import { bookOf, Host, LATE_ROOM } from "./host";
import { PEOPLE, seenByStranger, storesOf } from "./stores";
import { App, expect, hostFolder, maitre, test } from "./support";

const BOOK = bookOf(["21:00,4,20,Zebedee,nut allergy", "20:15,2,1,Ottoline,"]);

test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true });

async function hosting(app: App) {
  const host = new Host(app);
  await host.start(LATE_ROOM, BOOK);
  await host.at(5);
  return host;
}

test("a caller gets one answer, and one tap books it with a name and a note", async ({
  app,
  page,
}) => {
  const host = await hosting(app);
  await host.tap("New booking");
  await expect(app.field("Time")).not.toContainText("20:00");
  await app.field("Time").selectOption("21:00");
  await host.tap("Booking for 6");
  await app.field("Name").fill("=Quillfeather");
  await app.field("Note").fill("<b>wheelchair</b>");
  await host.tap(/^Book 6 at 21:00/);
  await expect(host.row("=Quillfeather")).toContainText("<b>wheelchair</b>");
  await app.field("Find a booking").fill("9:00");
  await expect(page.locator(".party")).toHaveCount(2);

  await host.tap("More");
  const book = { name: "new.csv", text: await app.saved("Save the book") };
  expect(book.text).toMatch(/nut allergy[^]*'=Quillfeather,<b>wheelchair/);
  expect(maitre("check new.csv --scenario room.toml", book, LATE_ROOM).output).toMatch(
    /^No problems in 3 bookings/,
  );
  await page.evaluate(() => (window.print = () => undefined));
  await host.tap("Print the host's sheet");
  await expect(page.locator(".for-print")).toContainText("<b>wheelchair</b>");
});

test("a bounce counts once, and a wrong tap is undone", async ({ app, page }) => {
  const host = await hosting(app);
  for (const size of [2, 2]) {
    await host.tap(`Walk-in of ${size}`);
    await host.tap("Add to the list");
  }
  await host.next.dblclick();
  await expect(app.panel("Waiting")).toContainText("Waiting: 1");
  await host.tap("Undo");
  await expect(app.panel("Waiting")).toContainText("Waiting: 2");
  await expect(page.getByRole("status")).toHaveText("Walk-in #4 (2 guests) is on the list");
});

test("any party takes any table in two taps, and moves in two", async ({ app }) => {
  const host = await hosting(app);
  await host.tap(host.row("Ottoline"));
  await host.tap(app.table("12"));
  await expect(app.table("12")).toContainText("Ottoline");
  await host.tap(app.table("12"));
  await host.tap(app.table("3"));
  await expect(app.table("3")).toContainText("Ottoline");
  await host.tap("Walk-in of 5");
  await host.tap("Pick tables by hand");
  await host.tap(app.table("14"));
  await expect(app.panel("Walk-in of 5")).toContainText("only 4 seats for 5");
  await host.tap("Seat at 14");
  await expect(app.table("14")).toContainText("5 · 0m");
});

test("from disk a service outlives its tab, and no name is stored", async ({ app }) => {
  const host = await hosting(app);
  await host.tap("Walk-in of 3");
  await app.field("Name").fill("Quillfeather");
  await host.tap(/^Seat at/);
  expect((await seenByStranger(app)).match(PEOPLE)).toBeNull();
  const other = await app.inNewTab();
  await app.page.close();
  await other.go("tonight");
  await expect(other.table("11")).toHaveAccessibleName(/seated/);
});

test("a save that fails is told at once", async ({ app, page }) => {
  const host = await hosting(app);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await host.tap("Walk-in of 3");
  await host.tap(/^Seat at/);
  await expect(app.alert).toContainText("not saving the service");
  expect(await app.saved("Save the room")).toContain("20:05,3,seated,11");
});

test("a rehearsal's clock is set, runs fast, and never goes back", async ({ app, page }) => {
  await app.go("tonight");
  await app.button("Try an invented bistro and its book").click();
  await app.type("Rehearse from", "7.20");
  await app.button("Rehearse").click();
  await expect(page.locator(".tile.seated")).not.toHaveCount(0);
  await app.button("Set the clock").click();
  await app.type("The time now", "7:10");
  await expect(app.alert).toContainText("cannot go back");
  await app.type("The time now", "7:40");
  await app.button("60×").click();
  await expect(page.locator("time")).toHaveText(/^19:(4[2-9]|5)/);
});

test.describe("hosted", () => {
  test.use({ isHosted: true });

  test("closing erases the names, and can be taken back", async ({ app, page }) => {
    const host = await hosting(app);
    await page.reload();
    await expect(host.row("Zebedee")).toContainText("nut allergy");
    await host.tap("Walk-in of 2");
    await host.tap(/^Seat at/);
    await host.tap("More");
    await app.confirm("Close the service");
    await expect
      .poll(async () => (await storesOf(page)).match(/Zebedee|Ottoline|allergy/))
      .toBeNull();
    await app.button(/^Reopen/).click();
    await expect(host.row("Booking #1")).toContainText("21:00");
  });
});

test("the hosted folder runs a service after its server has stopped", async ({ context }) => {
  const server = await hostFolder();
  const first = await context.newPage();
  await first.goto(server.address);
  await first.evaluate(() => navigator.serviceWorker.ready);
  const { installabilityErrors } = await (
    await context.newCDPSession(first)
  ).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await first.close();
  server.close();

  const app = new App(await context.newPage(), server.address);
  const host = await hosting(app);
  await host.tap("Walk-in of 3");
  await host.tap(/^Seat at/);
  await app.page.reload();
  await expect(app.table("11")).toHaveAccessibleName(/seated/);
  expect(await host.quotes()).toEqual(["no wait", "no wait", "no wait"]);
});

test("a call waits while a walk-in is seated", async ({ app }) => {
  const host = await hosting(app);
  await host.tap("New booking");
  await app.field("Note").fill("window");
  await host.tap("Walk-in of 2");
  await host.tap(/^Seat at/);
  await host.tap("New booking");
  await expect(app.field("Note")).toHaveValue("window");
});

test("a note never goes to a party that another tab has put in its place", async ({ app }) => {
  const host = await hosting(app);
  await host.tap("Walk-in of 3");
  await app.field("Note").fill("sesame");
  await host.tap("Add to the list");
  const other = await app.inNewTab();
  await other.go("tonight");
  for (const button of ["Undo", "Walk-in of 6", "Add to the list"])
    await other.button(button).click();
  await expect(app.panel("Waiting")).toContainText(/6\s*Walk-in #3/);
  await expect(app.panel("Waiting")).not.toContainText("sesame");
  await expect(host.row("Zebedee")).toBeVisible();
});

test("a running service is found again, and one that is discarded leaves its book", async ({
  app,
}) => {
  await hosting(app);
  await app.openExample("Late bar");
  await app.button("Back to the stand").click();
  await app.button("More").click();
  await app.confirm("Discard the service");
  await expect(app.panel("book.csv")).toBeVisible();
  await expect(app.panel("Past services")).toBeHidden();
});
