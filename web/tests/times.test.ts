// Every field that takes a time of day shows the clock time that it understood.

import { type App, example, expect, ORDERS, test } from "./support";

async function expectRead(app: App, label: string, typed: string, understood: string) {
  await app.type(label, typed);
  await expect(app.field(label)).toHaveValue(understood);
}

test("in the questions, 11:30 to 2:30 is a lunch", async ({ app }) => {
  await app.go("start/questions");
  await expectRead(app, "Opens", "11:30", "11:30");
  await expectRead(app, "Last guests come", "2:30", "14:30");
  await app.button("Show my results").click();
  expect(await app.scenario()).toContain('last_arrival = "14:30"');
});

test("a number in the rules is a time on the clock", async ({ app }) => {
  await app.openExample("Small bistro");
  await app.go("rules");
  await expectRead(app, "Opens", "5", "17:00");
  await expectRead(app, "Last guests come", "9.45", "21:45");
  await expectRead(app, "Last seating", "22.30", "22:30");
  await expectRead(app, "Last seating", "22", "22:00");
  await expectRead(app, "Fixed sittings", "18, 20", "18:00, 20:00");
  await app.button("Vary by time").click();
  await expectRead(app, "Most covers in a slot: time 2", "8", "20:00");
  await app.go("rules/house");
  await app.button("Keep tables for large parties").click();
  await expectRead(app, "Until", "21", "21:00");
  const scenario = await app.scenario();
  expect(scenario).toContain('times = ["18:00", "20:00"]');
  expect(scenario).toContain('until = "21:00"');
});

test("minutes in a scenario show on the clock", async ({ app, page }) => {
  const text = example("bistro.toml").text.replace('last_seating = "22:00"', "last_seating = 300");
  await app.go("start");
  await app.give({ name: "mine.toml", text });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Results");
  await app.go("rules");
  await expect(app.field("Last seating")).toHaveValue("22:30");
  await app.type("Last seating", "90");
  await expect(app.field("Last seating")).toHaveAttribute("aria-invalid", "true");
});

test("a time is read by the hours of its shift", async ({ app }) => {
  await app.openExample("A whole week");
  await app.go("rules");
  await app.button("lunch").click();
  await expectRead(app, "Last seating", "2:30", "14:30");
  await app.button("weekend").click();
  await expectRead(app, "Last seating", "11", "23:00");
});

test("the import takes times on the clock", async ({ app }) => {
  await app.go("import");
  await app.giveForModel(ORDERS[0]);
  await expectRead(app, "From this time of day", "6", "18:00");
  await expectRead(app, "Until this time of day", "9", "21:00");
});

test("the host's stand takes times on the clock", async ({ app }) => {
  await app.go("tonight");
  await app.button("Try an invented bistro and its book").click();
  await expectRead(app, "Rehearse from", "7", "19:00");
  await app.button("Rehearse").click();
  await app.button("Set the clock").click();
  await expectRead(app, "The time now", "7.40", "19:40");
});
