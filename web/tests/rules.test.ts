import { example, expect, test } from "./support";

test("a value changes in place, and a fault shows at its field", async ({ app }) => {
  await app.go("rules");
  await app.type("Clearing a table takes", "7,5");
  const changed = await app.scenario();
  expect(changed).toContain("reset = 7.5");
  for (const wrong of ["-3", "soon", "1,000"]) {
    await app.type("Clearing a table takes", wrong);
    await expect(app.field("Clearing a table takes")).toHaveAccessibleDescription(
      new RegExp(`^Expected.*${wrong}`),
    );
  }
  expect(await app.scenario()).toBe(changed);
});

test("the arrival curve is typed, and scaled as a whole", async ({ app }) => {
  await app.go("rules");
  await app.type("Walk-ins an hour from 19:30", "31");
  await expect(app.field("Walk-in parties a service")).toHaveValue("70");
  await app.type("Walk-in parties a service", "140");
  expect(await app.scenario()).toContain('"19:00" = 42, "19:30" = 62, "20:00" = 32');
});

test("parties are changed, added and removed", async ({ app, page }) => {
  await app.go("rules/parties");
  const pairs = page.getByRole("group", { name: "Parties of 2" });
  await pairs.getByRole("textbox", { name: "Stay" }).fill("70");
  await app.type("Give or take", "10", pairs);
  await pairs.getByRole("button", { name: "Vary by time" }).click();
  await app.type("Share from 18:00", "60");
  await app.button("Add a size").click();
  await app.button("Remove parties of 1").click();
  const scenario = await app.scenario();
  expect(scenario).toContain("{ mean = 70, sd = 10 }");
  expect(scenario).toContain('{ "17:00" = 47, "18:00" = 60 }');
  expect(scenario).toContain("size = 9");
  expect(scenario).not.toContain("size = 1\n");
});

test("bookings, the kitchen, servers and house rules are turned on", async ({ app, page }) => {
  await app.go("rules");
  await app.field("We take bookings").check();
  await app.type("No-shows", "7");
  await app.go("rules/house");
  await app.field("The kitchen has a limit").check();
  await app.field("Servers have a limit").check();
  await app.type("Cost an hour, each", "20");
  await app.field("Who sits next").selectOption("largest-first");
  await app.button("Keep tables for large parties").click();
  await expect(app.panel("Results so far")).toContainText("Profit");
  for (const part of ["no_show = 0.07", "covers_per_hour = 72", '"largest-first"', "for = 4"]) {
    expect(await app.scenario()).toContain(part);
  }
  await app.field("The kitchen has a limit").click();
  await app.button("Yes, turn it off").click();
  await app.button("Remove this rule").click();
  expect(await app.scenario()).not.toMatch(/covers_per_hour|for = 4/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a shift has its own values, until one is set for all", async ({ app }) => {
  await app.openExample("A whole week");
  await app.go("rules/house");
  await expect(app.field("On duty")).toHaveAttribute("placeholder", "Varies by shift");
  await app.button("lunch").click();
  await app.type("On duty", "2");
  await app.button("weekend").click();
  await expect(app.field("On duty")).toHaveValue("5");
  await app.button("All shifts").click();
  await app.type("On duty", "6");
  await app.button("lunch").click();
  await expect(app.field("On duty")).toHaveValue("6");
});

test("a shift is added, given its hours, and deleted", async ({ app, page }) => {
  await app.go("rules");
  await app.button("Add a shift").click();
  await app.type("Name of the shift", "lunch");
  await app.field("Sat").check();
  await app.type("Opens", "12:00");
  await app.type("Last guests come", "14:00");
  await expect(app.field("Walk-ins an hour from 13:30")).toBeVisible();
  await app.button("All shifts").click();
  await expect(app.panel("Shifts")).toContainText(/17:00 to 22:00.*Sat, 12:00 to 14:00/s);
  await app.button("Edit lunch").click();
  await app.button("Delete this shift").click();
  await app.type("Clearing a table takes", "9");
  await expect(app.field("Opens")).toHaveValue("17:00");
  await expect(app.field("Clearing a table takes")).toHaveValue("9");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("text with a fault is kept, but is not used until it is mended", async ({ app, page }) => {
  const friday = example("friday.toml").text;
  await app.go("rules/text");
  await page.getByRole("textbox").fill(friday.replace("reset = 5", "reset = -5"));
  await page.reload();
  await expect(app.alert).toContainText("Line 10:");
  await expect(app.button("Apply")).toBeDisabled();
  expect(await app.scenario()).toBe(friday);
  await page.getByRole("textbox").fill(friday.replace("reset = 5", "reset = 15"));
  await app.button("Apply").click();
  await app.go("rules");
  await expect(app.field("Clearing a table takes")).toHaveValue("15");
});

test("new hours say what else they change", async ({ app }) => {
  await app.go("rules");
  await app.type("Last guests come", "18:00");
  await expect(app.panel("Results so far")).toContainText("parties now come to a service");
  await app.button("Undo").click();
  await expect(app.panel("Results so far")).not.toContainText("parties now come");
});

test("a value for all shifts reaches one that has an equal list of its own", async ({
  app,
  page,
}) => {
  const parties = "[{ size = 2, share = 1, stay = 60, spend = 20 }]";
  const text = `version = 1
service = { opens = "17:00", last_arrival = "20:00" }
tables = [{ ids = "1-3", seats = 2 }, { ids = "9", seats = 2, section = "patio" }]
closed = "patio"
parties = ${parties}
walk_ins = { per_hour = 2 }
shifts = [{ name = "one" }, { name = "two", parties = ${parties} }]`;
  await app.go("start");
  await app.give({ name: "twins.toml", text });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Results");
  await app.go("rules");
  await expect(app.field("Out of use")).toHaveValue("patio");
  await app.go("rules/parties");
  await app.type("Spend a guest", "50");
  await app.button("two").click();
  await expect(app.field("Spend a guest")).toHaveValue("50");
});

test("undo leaves text that is being typed", async ({ app, page }) => {
  await app.go("rules");
  await app.type("Clearing a table takes", "9");
  await app.go("rules/text");
  await page.getByRole("textbox").fill("# half a thought");
  await app.button("Undo").click();
  await expect(page.getByRole("textbox")).toHaveValue("# half a thought");
});

test("a table that is out of use in all shifts adds to what one has closed", async ({ app }) => {
  await app.openExample("A whole week");
  await app.go("rules");
  await app.type("Out of use", "21");
  await expect(app.field("Out of use")).toHaveValue("21");
  await expect(app.field("Out of use")).toHaveAccessibleDescription(/patio in midweek/);
  await app.button("midweek").click();
  await expect(app.field("Out of use")).toHaveValue("patio");
  await expect(app.field("Out of use")).toHaveAccessibleDescription(/21 in every shift/);
  await app.button("All shifts").click();
  await app.type("Out of use", "");
  expect((await app.scenario()).match(/closed = .*/g)).toEqual(['closed = ["patio"]']);
});

test("turning the servers off asks before their settings go", async ({ app }) => {
  await app.openExample("A whole week");
  await app.go("rules/house");
  await app.field("Servers have a limit").click();
  await expect(app.alert).toContainText("will be lost");
  await app.button("No, leave it").click();
  await expect(app.field("Servers have a limit")).toBeChecked();
  expect(await app.scenario()).toBe(example("week.toml").text);
  await app.field("Servers have a limit").click();
  await app.button("Yes, turn it off").click();
  expect(await app.scenario()).not.toContain("parties_each");
});
