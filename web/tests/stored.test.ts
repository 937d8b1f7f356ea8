// What is stored, who can read it, and whose it is.

import { PEOPLE, seenByStranger, storesOf } from "./stores";
import { type App, example, expect, ORDERS, test, testFile } from "./support";

const EXPORT = testFile("orders-of-Zebedee.csv");
const BOOK = testFile("book-of-Zebedee.csv");

async function openBook(app: App) {
  await app.go("tonight");
  await app.give(BOOK);
  await expect(app.panel(BOOK.name)).toBeVisible();
}

test("from disk, another page finds nobody in the store", async ({ app, page }) => {
  await app.go("import");
  await app.giveForModel(EXPORT);
  await page.getByLabel(/^Ottoline's side/).check();
  await page.getByLabel(/^Dining Room/).check();
  await expect(page.getByText("A reload will not keep these files")).toBeVisible();
  await app.button(/^Use this model/).click();
  await expect(page.getByText("A reload will not keep 2 names")).toBeVisible();
  await app.go("floor");
  await app.table("Quillfeather").click();
  await app.button("Copy").click();
  await app.go("rules");
  await app.type("Out of use", "Ottoline's side");
  await app.go("rules/text");
  await page.getByRole("textbox").pressSequentially("#");
  await expect(page.getByText("A reload will not keep this text")).toBeVisible();
  await openBook(app);
  await app.field("Guests' names are in").selectOption("Guest");
  await app.field("Close a table").selectOption("Quillfeather");
  await expect(page.getByText("A reload will not keep this book")).toBeVisible();
  await app.button("Rehearse").click();
  await app.button("Walk-in of 2").click();
  await app.field("Name").fill("Thistlewood");
  await app.field("Note").fill("07700 900145");
  await app.table("P3").click();
  await app.table("Quillfeather").click();
  await app.button("Open table Quillfeather").click();

  const seen = await seenByStranger(app);
  expect(seen).toContain("Invented Inn");
  expect(seen.match(PEOPLE)).toBeNull();
  expect((await storesOf(page)).match(PEOPLE)).toBeNull();

  await page.reload();
  await expect(page.getByText("Table X1 is open")).toBeVisible();
  await expect(app.table("P3")).toHaveAccessibleName(/seated/);
  await app.button("More").click();
  await app.confirm("End the rehearsal");
  await expect(app.title).toHaveText("Invented Inn");
  await expect(page.getByText("X1 is closed")).toBeVisible();
  await app.go("rules");
  await expect(app.field("Out of use")).toHaveValue("Section 1");
});

test("from disk, a fitted file that is opened is stored without its names", async ({ app }) => {
  const text = `# Fitted from ${EXPORT.name}: 90 seated parties in 6 services.
version = 1
name = "Invented Inn"
doubts = ['Guests stay longer in "Thistlewood".']
service = { opens = "17:00", last_arrival = "20:00" }
parties = [{ size = 2, share = 1, stay = 60 }]
walk_ins = { per_hour = 2 }

[[tables]]
ids = ["07700 900123"]
seats = 4
shared = true  # assumed: the stools Marchbanks1, Marchbanks2 stand in a row
`;
  await app.go("start");
  await app.give({ name: "mine.toml", text });
  await expect(app.title).toHaveText("Invented Inn");
  const seen = await seenByStranger(app);
  expect(seen).toContain("Guests stay longer in");
  expect(seen.match(PEOPLE)).toBeNull();
});

test("from disk, a stored model gives the figures that it gave", async ({ app }) => {
  const figures = async () => {
    await app.settled();
    return app.page.locator(".key-figures").first().innerText();
  };
  await app.go("import");
  await app.giveForModel(EXPORT);
  await app.button(/^Use this model/).click();
  const before = await figures();
  await app.reload();
  expect(await figures()).toBe(before);
});

test("from disk, another tab's change leaves this tab its book", async ({ app, page }) => {
  await openBook(app);
  const other = await app.inNewTab();
  await other.go("tonight");
  await other.field("Close a table").selectOption("5");
  await expect(page.getByText("5 is closed")).toBeVisible();
  await expect(app.panel(BOOK.name)).toBeVisible();
});

test("each tab keeps its restaurant", async ({ app }) => {
  await app.go("rules");
  await app.type("Name of the restaurant", "Quay");
  const other = await app.inNewTab();
  await other.openExample("Late bar");
  await other.go("rules");
  await other.type("Name of the restaurant", "Cellar");
  await app.go("start");
  await expect(app.button("Open Cellar")).toBeVisible();
  await app.go("rules");
  await app.type("Clearing a table takes", "9");
  await app.reload();
  await other.reload();
  await expect(app.title).toHaveText("Quay");
  await expect(app.field("Clearing a table takes")).toHaveValue("9");
  await expect(other.title).toHaveText("Cellar");
  await expect(other.field("Clearing a table takes")).not.toHaveValue("9");
});

test("a tab keeps an example that another tab has left", async ({ app }) => {
  await app.openExample("Late bar");
  const other = await app.inNewTab();
  await other.openExample("Ramen counter");
  await other.go("start");
  await expect(other.button(/^Open Late/)).toBeVisible();
  await app.reload();
  await expect(app.title).toHaveText(/^Late/);
});

test("from disk, a tab keeps its book though another has left the example", async ({ app }) => {
  await openBook(app);
  const other = await app.inNewTab();
  await other.openExample("Ramen counter");
  await app.openExample("Late bar");
  await app.reopen("Friday dinner");
  await app.go("tonight");
  await expect(app.panel(BOOK.name)).toBeVisible();
});

test("a book that is slow to open does not go to the next restaurant", async ({ app, page }) => {
  await app.go("tonight");
  await page.evaluate(() => {
    const released = new Promise((resolve) => addEventListener("release", resolve));
    File.prototype.arrayBuffer = async function () {
      await released;
      return new Response(this).arrayBuffer();
    };
  });
  await app.give(BOOK);
  await app.button("Try an invented bistro and its book").click();
  await page.evaluate(() => dispatchEvent(new Event("release")));
  await expect(app.alert).toContainText("Another restaurant was opened");
  await expect(app.panel(BOOK.name)).toBeHidden();
});

test("a restaurant has its own closed tables, book, settings and plan", async ({ app, page }) => {
  await openBook(app);
  await app.field("Close a table").selectOption("5");
  await app.go("plan/mix");
  await app.type("Tables that must stay", "1");
  await app.go("plan/capacity");
  await app.button("Draw the curve").click();
  await app.settled();
  const plan = await app.finding.innerText();

  await app.openExample("Small bistro");
  await app.go("tonight");
  await expect(page.getByText("Drop tonight's book here")).toBeVisible();
  await expect(page.getByText("5 is closed")).toBeHidden();
  await app.go("plan/mix");
  await expect(app.field("Tables that must stay")).toHaveValue("");
  await app.go("plan/capacity");
  await expect(app.button("Draw the curve")).toBeVisible();
  await expect(app.finding).toBeHidden();

  await app.reopen("Friday dinner");
  await app.go("tonight");
  await expect(app.panel(BOOK.name)).toBeVisible();
  await expect(page.getByText("5 is closed")).toBeVisible();
  await app.go("plan/mix");
  await expect(app.field("Tables that must stay")).toHaveValue("1");
  await app.go("plan/capacity");
  await expect(app.finding).toHaveText(plan);
});

test.describe("hosted", () => {
  test.use({ isHosted: true });

  test("a book outlives a reload with its restaurant, and is deleted with it", async ({
    app,
    page,
  }) => {
    await openBook(app);
    await app.openExample("Small bistro");
    await app.reload();
    await app.reopen("Friday dinner");
    await app.go("tonight");
    await expect(app.panel(BOOK.name)).toBeVisible();
    await expect(page.getByText("A reload will not keep")).toBeHidden();
    await app.openExample("Late bar");
    await app.go("start");
    await app.confirm("Delete");
    await expect.poll(async () => (await storesOf(page)).match(PEOPLE)).toBeNull();
  });

  test("each tab keeps its import", async ({ app }) => {
    await app.go("start");
    await app.give(EXPORT);
    await expect(app.field("Files")).toHaveText(EXPORT.name);
    const other = await app.inNewTab();
    await other.go("start");
    await other.giveForModel(ORDERS[0]);
    await expect(other.button(/^Use this model/)).toBeVisible();
    await expect(app.field("Files")).toHaveText(EXPORT.name);
  });

  test("a new import hides only the exports that it was begun over", async ({ app }) => {
    await app.go("start");
    await app.giveForModel(EXPORT);
    await app.button(/^Use this model/).click();
    await app.go("start");
    await app.giveForModel(ORDERS[0]);
    await app.button(/^Use this model/).click();
    await app.go("start");
    await app.giveForModel(ORDERS[1]);
    await expect(app.button(/^Use this model/)).toBeVisible();
    await app.reload();
    await expect(app.field("Files")).toHaveText(ORDERS[1].name);
    await app.reopen("Invented Inn");
    await app.go("import");
    await app.reload();
    await expect(app.field("Files")).toHaveText(EXPORT.name);
  });

  test("nothing is written over what could not be read", async ({ app, page }) => {
    await openBook(app);
    await app.go("import");
    await app.give(EXPORT);
    await expect(app.field("Files")).toHaveText(EXPORT.name);
    await page.addInitScript(() => {
      if (!location.search) return;
      IDBObjectStore.prototype.get = () => {
        throw new DOMException("lost", "UnknownError");
      };
    });
    await page.goto(`${app.address}?failing#import`);
    await expect(page.getByText("could not be read")).toBeVisible();
    await app.give(ORDERS[0]);
    await expect(app.field("Files")).toHaveText(ORDERS[0].name);
    await page.getByRole("link", { name: "Tonight" }).click();
    await app.field("Close a table").selectOption("5");
    await expect(page.getByText("could not be read")).toBeVisible();

    await app.go("import");
    await expect(app.field("Files")).toHaveText(EXPORT.name);
    await app.go("tonight");
    await expect(app.panel(BOOK.name)).toBeVisible();
  });

  test("everything can be forgotten, in every tab", async ({ app, page }) => {
    await app.go("start");
    await app.give(example("late-bar.toml"), EXPORT);
    await expect(app.panel("Your files")).toBeVisible();
    await openBook(app);
    const other = await app.inNewTab();
    await other.go("tonight");
    await app.go("keep");
    await Promise.all([page.waitForEvent("load"), app.confirm("Forget everything")]);
    await expect(app.title).toHaveText("Friday dinner");
    await expect(other.title).toHaveText("Friday dinner");
    expect(await storesOf(page)).not.toMatch(/Zebedee|Late/);
  });
});
