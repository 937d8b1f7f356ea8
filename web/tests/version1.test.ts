// `files/version1.json` is what the first released app stored after some work on the invented files.

import { strFromU8, unzipSync } from "fflate";

import { PEOPLE, restore, seenByStranger, storesOf } from "./stores";
import { type App, expect, test, testFile } from "./support";

const STORES = testFile("version1.json").text;
const WORK = JSON.parse(JSON.parse(STORES).local["maitre:restaurant"]).data;

function withoutDoubts(toml: string) {
  return toml.replace(/^doubts = \[[^\]]*\]\n/m, "");
}

async function expectWhole(app: App) {
  const { page } = app;
  await app.go("results");
  await expect(page.getByText("Invented Inn: 50 weeks, seed 3")).toBeVisible();
  await expect(page.getByText(WORK.project.doubt)).toBeVisible();
  await app.go("keep");
  expect(withoutDoubts(await app.saved("Save the restaurant"))).toBe(WORK.project.scenario);
  expect(withoutDoubts(await app.saved("Save today's"))).toBe(WORK.project.today);
  await app.go("rules/text");
  await expect(page.getByRole("textbox")).toHaveValue("# half a thought");
  await app.go("import");
  await expect(app.field("Files")).toHaveText("orders-of-Zebedee.csv");
  await expect(app.field("Your corrections")).toContainText("Tab Name");
  await expect(app.field("Last date")).toHaveValue("2026-03-07");
  await app.go("tonight");
  await expect(app.panel("book-of-Zebedee.csv")).toContainText("20:00 for 2");
  await expect(app.field("Go back to")).toContainText("new book.csv");
  await expect(page.getByText("P3 is closed")).toBeVisible();
  await app.button("Rehearse").click();
  await expect(app.panel("To come")).toContainText("Marchbanks");
  await expect(app.button(/^2 Booking #\d+ 20:00/)).toBeVisible();
  await expect(app.table("P3")).toContainText("closed");
  for (const [room, size] of [
    ["room-of-Zebedee.csv", "2"],
    ["The typed room", "3"],
  ]) {
    await app.button("More").click();
    await app.confirm("End the rehearsal");
    await app.button(`Open ${room}`).click();
    await app.type("Rehearse from", "19:05");
    await app.button("Rehearse").click();
    await expect(page.locator(".party .size").or(page.locator(".tile.seated"))).toContainText(size);
  }
  await app.reopen("Quay");
  await app.go("keep");
  expect(await app.saved("Save the restaurant")).toBe(WORK.shelf[0].project.scenario);
}

test.beforeEach(async ({ app, page }) => {
  await app.go("start");
  await restore(page, STORES);
});

test("from disk it opens whole, and is offered before it is trimmed", async ({ app, page }) => {
  await app.reload();
  await app.reload();
  await expectWhole(app);
  expect(JSON.parse(await seenByStranger(app)).databases).toMatchObject(
    JSON.parse(STORES).databases,
  );

  const copy = unzipSync((await app.download("Save a copy")).bytes);
  for (const path of ["exports/orders", "book-2/book", "room/room"]) {
    const name = `${path}-of-Zebedee.csv`;
    expect(strFromU8(copy[name])).toBe(testFile(name.split("/")[1]).text);
  }
  expect(withoutDoubts(strFromU8(copy["open/restaurant.toml"]))).toBe(WORK.project.scenario);
  expect(JSON.parse(strFromU8(copy["work.json"])).restaurant).toEqual(WORK);

  await app.confirm("Remove the guests' data");
  await expect(app.button("Save a copy")).toBeHidden();
  expect((await seenByStranger(app)).match(PEOPLE)).toBeNull();
  await app.reload();
  await expect(app.button("Save a copy")).toBeHidden();
  await app.reopen("Invented Inn");
  await expect(page.getByText(WORK.project.doubt)).toBeVisible();
});

test.describe("hosted", () => {
  test.use({ isHosted: true });

  test("it opens whole, also once it is stored anew", async ({ app, page }) => {
    await app.reload();
    expect(await storesOf(page)).not.toContain('"maitre:restaurant"');
    await app.reload();
    await expectWhole(app);
  });

  test("it is not parted from files that could not be read", async ({ app, page }) => {
    await page.addInitScript(() => {
      if (!location.search) return;
      const get = Reflect.get(IDBObjectStore.prototype, "get");
      IDBObjectStore.prototype.get = function (key) {
        if (key === "exports") throw new DOMException("lost", "UnknownError");
        return get.call(this, key);
      };
    });
    await page.goto(`${app.address}?failing`);
    await expect(page.getByText("could not be read")).toBeVisible();
    await expectWhole(app);
  });

  test("it stays as it is while it cannot be stored anew", async ({ app, page }) => {
    await page.addInitScript(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await app.reload();
    await expect(page.getByText("This browser will not keep your work.")).toBeVisible();
    expect(JSON.parse(await storesOf(page)).databases).toEqual(JSON.parse(STORES).databases);
    await expectWhole(app);
  });
});
