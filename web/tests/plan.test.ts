import { example, expect, maitre, test } from "./support";

const FRIDAY = example("friday.toml");

test("a change is compared with today, and kept or dropped", async ({ app }) => {
  await app.go("floor");
  await app.button("Table for 4").click();
  await app.go("plan/compare");
  await expect(app.finding).toHaveText(/^The change does better than Today/);
  await app.button("Go back to today's").click();
  expect(await app.scenario()).toBe(FRIDAY.text);
  await app.button("Undo").click();
  await app.button("Keep this as today's").click();
  await expect(app.panel("Is my change better than today?")).toContainText("is kept as today's");
});

test("the capacity curve finds where a limit is passed", async ({ app, page }) => {
  await app.go("plan/capacity");
  await app.type("Parties not served, at most", "");
  await app.button("Draw the curve").click();
  await app.settled();
  const words = "sweep friday.toml --vary demand=0.5:2:0.1 --target wait_p90<=20";
  expect(maitre(words, FRIDAY).output.replaceAll("\n", " ")).toContain(
    await app.finding.innerText(),
  );
  await expect(page.getByRole("img", { name: /Demand/ })).toBeVisible();
});

for (const [tab, button, command] of [
  ["plan", "Make me a plan", "advise friday.toml"],
  ["plan/rules", "Find the best rules", "tune friday.toml"],
  ["plan/mix", "Find the best mix", "optimize friday.toml --sizes 2,4,6 --keep B1-B4"],
]) {
  test(`applying gives what ${command} writes`, async ({ app, page }) => {
    await app.go(tab);
    await app.button(button).click();
    await app.settled();
    await app.button("Apply to my restaurant").click();
    await expect(page.getByText("Applied.")).toBeVisible();
    expect(await app.scenario()).toBe(
      maitre(`${command} --out new.toml`, FRIDAY).scenario("new.toml"),
    );
  });
}

test("a search shows progress, and cancelling leaves the app usable", async ({ app, page }) => {
  await app.openExample("A whole week");
  await app.go("plan");
  await app.button("Make me a plan").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^[1-9]/);
  await app.button("Cancel").click();
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await app.openExample("Friday dinner");
  await expect(app.finding).toHaveText(/^An average service/);
});

test("an answer from before an edit cannot be applied", async ({ app, page }) => {
  await app.go("plan/mix");
  await app.type("Tables that must stay", "B9");
  await app.button("Find the best mix").click();
  await expect(app.alert).toContainText('no table "B9"');
  await app.type("Tables that must stay", "B1-B4");
  await app.button("Find the best mix").click();
  await expect(app.button("Apply to my restaurant")).toBeVisible();
  await app.go("rules");
  await app.type("Clearing a table takes", "9");
  await app.go("plan/mix");
  await expect(page.getByText("from before your last change")).toBeVisible();
  await expect(app.button("Apply to my restaurant")).toBeHidden();
});

/** The till of 24 invented Fridays, on which three servers hold the room back. */
function tillOfFewServers() {
  const crew = "--set servers.count=3 --set servers.parties_each=4";
  const run = maitre(`simulate friday.toml ${crew} --runs 24 --records records.csv`, FRIDAY);
  const [header, ...lines] = run.read("records.csv").trim().split("\n");
  const rows = ["Order #,Opened,# of Guests,Table,Amount,Paid"];
  for (const line of lines) {
    const cell = (name: string) => line.split(",")[header.split(",").indexOf(name)];
    const at = (name: string) =>
      new Date(Date.UTC(2025, 0, 3 + 7 * Number(cell("run")), 17, Number(cell(name))))
        .toISOString()
        .slice(0, 16);
    if (cell("outcome") !== "seated") continue;
    const cells = [
      rows.length,
      at("seated"),
      cell("size"),
      cell("tables"),
      cell("spend"),
      at("left"),
    ];
    rows.push(cells.join());
  }
  return { name: "till.csv", text: rows.join("\n") };
}

test("a plan from exports asks, and follows the answer", async ({ app, page }) => {
  test.slow();
  const till = tillOfFewServers();
  await app.go("import");
  await app.giveForModel(till);
  await app.button(/^Use this model/).click();
  await app.go("plan");
  await app.button("Make me a plan").click();
  const question = page.getByRole("group", { name: /what holds them up/ });
  await question.getByRole("button", { name: /^The servers/ }).click({ timeout: 120_000 });
  await expect(question).toHaveCount(0, { timeout: 120_000 });
  await expect(app.finding).toContainText("(range ");
  await app.button("Make this my restaurant").click();
  const planned = maitre("advise till.csv --limit servers --out new.toml", till);
  await app.go("keep");
  expect(await app.saved("Save the restaurant")).toBe(planned.scenario("new.toml"));
});
