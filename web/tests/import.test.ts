import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, maitre, ORDERS, ROOT, test, testFile } from "./support";

const NAMES = ORDERS.map(({ name }) => name).join(" ");

test.beforeEach(({ app }) => app.go("import"));

test("exports first show what happened, with the command line's figures", async ({ app, page }) => {
  await app.give(...ORDERS);
  await expect(app.finding).toHaveText(/^Sales came to/);
  await expect(page.getByRole("img", { name: /^When the room earns/ })).toBeVisible();
  await expect(app.button(/^Use this model/)).toHaveCount(0);
  expect(await app.saved("Save the figures")).toBe(
    maitre(`review ${NAMES} --format csv`, ...ORDERS).output,
  );
  await app.type("Date of a change", "2025-02-17");
  await expect(page.getByRole("img", { name: /^The change of 17 February/ })).toBeVisible();
  await app.type("Date of a change", "soon");
  await expect(app.alert).toContainText("Date of a change");
  await app.type("Date of a change", "");
  await page.getByRole("link", { name: "Make a model, to try changes" }).click();
  await expect(app.button("Use this model")).toBeVisible();
});

test("exports give the command line's model, with its verdict", async ({ app, page }) => {
  await app.giveForModel(...ORDERS);
  await expect(app.finding).toHaveText(/^The model agrees with your history/);
  await expect(app.field("# of Guests")).toHaveValue("size");
  await expect(app.field("Tab Names")).toHaveValue("");
  await page.getByText("The rows that were set aside").click();
  await expect(page.getByRole("cell", { name: "orders-2025-01.csv" }).first()).toBeVisible();
  await app.go("import/model");
  await expect(page.getByRole("img", { name: /History beside the model/ })).toBeVisible();
  await app.button("Use this model").click();
  const fitted = maitre(`fit ${NAMES} --out mine.toml`, ...ORDERS);
  await app.go("keep");
  expect(await app.saved("Save the restaurant")).toBe(fitted.scenario("mine.toml"));
});

test.describe("hosted", () => {
  test.use({ isHosted: true });

  test("a section can be picked, and the choice outlives a reload", async ({ app, page }) => {
    await app.giveForModel(...ORDERS);
    await page.getByLabel(/^Bar \(/).check();
    await expect(app.panel("Your files")).toContainText("There are 538 parties");
    await page.reload();
    await expect(page.getByLabel(/^Bar \(/)).toBeChecked();
    await page.getByLabel(/^Dining Room \(/).check();
    await expect(app.panel("Your files")).toContainText("There are 2,424 parties");
  });
});

test("a file that cannot be read is mended from its menus and buttons", async ({ app }) => {
  await app.give({ name: "odd.csv", text: "When,Folk\n03/04/2026 19:00,2\n03/05/2026 19:30,4" });
  await expect(app.alert).toContainText("odd.csv, line 1");
  await app.field("Folk").selectOption("size");
  await app.button("Day first").click();
  await expect(app.panel("Your files")).toContainText("from 2026-04-03 to 2026-05-03");
  await app.button("Remove Day first").click();
  await expect(app.button("Month first")).toBeVisible();
});

test("a workbook is read", async ({ app }) => {
  const name = "merged-table.xlsx";
  await app.give({ name, text: readFileSync(join(ROOT, "tests/files", name)) });
  await expect(app.panel("Your files")).toContainText(/There are \d+ parties/);
});

const NOT_EXPORTS = [
  ["logo.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", /a picture.*CSV.*\.xlsx/],
  ["IMG_0042.jpg", "\xff\xd8\xff\xe0\0\x10JFIF\0", /a picture.*CSV.*\.xlsx/],
  ["menu.pdf", "%PDF-1.4\n1 0 obj\n", /a PDF.*CSV.*\.xlsx/],
  ["page.xls", "<html><table></table></html>", /a web page/],
] as const;

test("a file that is no export is named and not kept, and the import stays", async ({ app }) => {
  await app.giveForModel(...ORDERS);
  await expect(app.button("Use this model")).toBeVisible();
  for (const [name, content, message] of NOT_EXPORTS) {
    await app.give({ name, text: Buffer.from(content, "latin1") });
    await expect(app.alert).toContainText(name);
    await expect(app.alert).toContainText(message);
    await expect(app.field("Files").getByRole("listitem")).toHaveCount(3);
    await expect(app.button("Use this model")).toBeEnabled();
  }
});

test("a photo among new exports is named, and the others are read", async ({ app }) => {
  const [name, content] = NOT_EXPORTS[0];
  await app.go("start");
  await app.give({ name, text: Buffer.from(content, "latin1") }, ORDERS[0]);
  await expect(app.panel("Your files")).toContainText(/There are \d+ parties/);
  await expect(app.alert).toContainText(name);
});

test("removing all files asks first", async ({ app, page }) => {
  await app.give(ORDERS[0]);
  await app.button("Remove all").click();
  await app.button("No, keep it").click();
  await expect(app.field("Files")).toContainText(ORDERS[0].name);
  await app.confirm("Remove all");
  await expect(page.getByText("Drop your exports here")).toBeVisible();
});

test("Start begins anew, Import adds, and a model keeps its own files", async ({ app }) => {
  const files = app.field("Files").getByRole("listitem");
  await app.giveForModel(ORDERS[0]);
  await expect(files).toHaveCount(1);
  await app.give(ORDERS[1]);
  await app.type("First date", "2025-01-10");
  await expect(files).toHaveCount(2);
  await app.button(/^Use this model/).click();
  await app.go("start");
  await app.giveForModel(testFile("orders-of-Zebedee.csv"));
  await expect(files).toHaveText(["orders-of-Zebedee.csv"]);
  await expect(app.field("First date")).toHaveValue("");
  await expect(app.panel("Your files")).toContainText("There are 90 parties");
  await app.button(/^Use this model/).click();
  await app.reopen("Invented Larder");
  await app.go("import");
  await expect(files).toHaveText([ORDERS[0].name, ORDERS[1].name]);
});

test("a model's doubts reach every result and file", async ({ app, page }) => {
  await app.giveForModel(...ORDERS);
  await app.type("Last date", "2025-01-09");
  await app.button("Use this model all the same").click();
  await app.reload();
  const expectDoubts = (text: string) => {
    expect(text).toContain("Do not trust this model yet");
    expect(text).toContain("are a guess");
  };
  for (const screen of ["results", "start", "watch"]) {
    await app.go(screen);
    await app.settled();
    expectDoubts(await page.getByRole("main").innerText());
  }
  await app.go("keep");
  expectDoubts(await app.saved("Save the report"));
  expectDoubts(await app.saved("Save as JSON"));
  const text = await app.saved("Save the restaurant");
  await app.openExample("Late bar");
  await app.go("start");
  await app.give({ name: "mine.toml", text });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Results");
  await app.go("plan/capacity");
  await app.button("Draw the curve").click();
  await app.settled();
  expectDoubts(await page.getByRole("main").innerText());
});

test("a time zone is asked for, and picked from a menu", async ({ app }) => {
  const rows = ["13T23:00", "14T00:30", "14T01:00"].map((time) => `2026-03-${time}:00Z,2`);
  await app.give({ name: "utc.csv", text: ["Opened,Guests", ...rows].join("\n") });
  await app.field("Time zone, if the times are in UTC", app.alert).selectOption("America/Chicago");
  await expect(app.panel("Your files")).toContainText(/There are 3 parties.*2026-03-13/);
});

test("times with no am or pm are read by the hours that the user gives", async ({ app, page }) => {
  const text = "Date,Time,Guests\n2026-03-13,7:00,2\n2026-03-13,7:30,4\n";
  await app.give({ name: "book.csv", text });
  await expect(app.alert).toContainText("no am or pm");
  await page.getByRole("link", { name: "Answer a few questions" }).click();
  await app.button("Show my results").click();
  await app.go("import/reading");
  await app.button("Use the hours and tables of “My restaurant”").click();
  await expect(app.panel("Your files")).toContainText("There are 2 parties");
  await expect(app.button(/^Use this model/)).toBeVisible();
});

test("a week's hours are not offered for times with no am or pm", async ({ app }) => {
  await app.openExample("A whole week");
  await app.go("rules");
  await app.type("Name of the restaurant", "Quay");
  await app.go("import");
  await app.give({ name: "book.csv", text: "Date,Time,Guests\n2026-03-13,7:00,2\n" });
  await expect(app.alert.getByRole("link", { name: "Answer a few questions" })).toBeVisible();
  await expect(app.alert.getByRole("button")).toHaveCount(0);
});

test("keeping to one section unticks the others", async ({ app, page }) => {
  await app.giveForModel(...ORDERS);
  await page.getByLabel(/^Dining Room/).check();
  await page.getByLabel(/^Bar/).check();
  await app.button("Only where “Revenue Center” is “Dining Room”").first().click();
  await expect(page.getByLabel(/^Bar/)).not.toBeChecked();
  await expect(page.getByLabel(/^Dining Room/)).toBeChecked();
});

test("an unknown status can be given any meaning", async ({ app }) => {
  const text = "Date,Time,Guests,Status\n2026-03-13,19:00,2,Zork\n2026-03-13,19:30,4,Seated\n";
  await app.give({ name: "book.csv", text });
  await expect(app.button("“Zork” means at a table")).toBeVisible();
  await expect(app.button("“Zork” means waiting for a table")).toBeVisible();
  await app.button("“Zork” means been and gone").click();
  await expect(app.panel("Your files")).toContainText("There are 2 parties");
  await expect(app.field("Your corrections")).toContainText("been and gone");
});
