// From disk, a fitted model is stored with stand-ins for its names. The model here is invented.

import { PEOPLE, seenByStranger } from "./stores";
import { type App, expect, test } from "./support";

const FITTED = `# Fitted from orders-of-Zebedee.csv: 90 seated parties in 6 services.
version = 1
name = "Invented Inn"
doubts = [
  'The shift "fri-dinner" is off. Also look at "Al" and "Dining Room".',
  'Guests stay longer in "Old "Thistlewood" corner".',
]
parties = [{ size = 2, share = 1, stay = 60 }]
walk_ins = { per_hour = 2 }

[[tables]]
ids = ["Quillfeather", "Al", "P3"]
seats = 2

[[tables]]
ids = ["Bar"]
seats = 4
# assumed: the stools Marchbanks, Ottoline stand in a row
shared = true

[[shifts]]
name = "fri-dinner"
service = { opens = "17:00", last_arrival = "20:00" }
`;

async function openFitted(app: App) {
  await app.go("start");
  await app.give({ name: "mine.toml", text: FITTED });
  await expect(app.title).toHaveText("Invented Inn");
}

async function close(app: App, id: string) {
  await app.go("tonight");
  await app.field("Close a table").selectOption(id);
  await expect(app.page.getByText(`${id} is closed`)).toBeVisible();
}

async function rename(app: App, id: string, to: string) {
  await app.go("floor");
  await app.table(id).click();
  await app.type("Name", to);
  await expect(app.table(to)).toBeVisible();
}

async function expectStoredAsClosed(app: App, id: string) {
  const closed = new RegExp(`"closed": \\[[^\\]]*"${id}"`);
  await expect.poll(() => seenByStranger(app)).toMatch(closed);
}

test("a fitted model that is pasted as text is stored without its names", async ({ app, page }) => {
  await app.go("rules/text");
  await page.getByRole("textbox").fill(FITTED);
  expect((await seenByStranger(app)).match(PEOPLE)).toBeNull();
  await expect(page.getByText("A reload will not keep this text")).toBeVisible();
  await app.button("Apply").click();
  await expect(app.title).toHaveText("Invented Inn");
  const seen = await seenByStranger(app);
  expect(seen).toContain("Invented Inn");
  expect(seen.match(PEOPLE)).toBeNull();
});

test("doubts and notes lose people's names, and nothing else", async ({ app, page }) => {
  await openFitted(app);
  expect((await seenByStranger(app)).match(PEOPLE)).toBeNull();
  await app.reload();
  await expect(
    page.getByText('The shift "fri-dinner" is off. Also look at "X2" and "Dining Room".'),
  ).toBeVisible();
});

test("a table can be given the name of another's stand-in", async ({ app, page }) => {
  await openFitted(app);
  await close(app, "Quillfeather");
  await rename(app, "P3", "X1");
  expect(await app.scenario()).not.toContain("P3");
  await expectStoredAsClosed(app, "X3");
  await app.go("tonight");
  await app.reload();
  await expect(page.getByText(/ is closed$/)).toHaveText(["X3 is closed"]);
});

test("a closed table stays closed under a new name", async ({ app, page }) => {
  await openFitted(app);
  await close(app, "P3");
  await rename(app, "P3", "P4");
  await app.go("tonight");
  await app.button("Make the changes today's").click();
  await expectStoredAsClosed(app, "P4");
  await app.reload();
  await expect(page.getByText("P4 is closed")).toBeVisible();
});

test("tabs agree on closed tables, though one knows only stand-ins", async ({ app, page }) => {
  await openFitted(app);
  await close(app, "Quillfeather");
  const other = await app.inNewTab();
  await close(other, "X2");
  const closed = page.getByText(/ is closed$/);
  await expect(closed).toHaveText(["Quillfeather is closed", "Al is closed"]);
  await other.go("rules");
  await other.type("Clearing a table takes", "9");
  await expect(closed).toHaveText(["X1 is closed", "X2 is closed"]);
});
