import { example, expect, maitre, ORDERS, test } from "./support";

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

test("a plan from exports has ranges, and an answer to its question changes it", async ({ app, page }) => {
  test.slow();
  await app.go("import");
  await app.giveForModel(...ORDERS);
  await app.button("Use this model").click();
  await app.go("plan");
  await app.button("Make me a plan").click();
  await expect(app.finding).toContainText("(range ", { timeout: 120_000 });
  const question = page.getByRole("group", { name: "How many of your parties book?" });
  await question.getByRole("button", { name: /^Hardly any/ }).click();
  await expect(question).toHaveCount(0, { timeout: 120_000 });
  await app.button("Make this my restaurant").click();
  const names = ORDERS.map(({ name }) => name).join(" ");
  const planned = maitre(`advise ${names} --booked 0 --out new.toml`, ...ORDERS);
  expect(await app.scenario()).toBe(planned.scenario("new.toml"));
});
