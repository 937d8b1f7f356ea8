import { example, expect, maitre, test } from "./support";

for (const name of ["friday", "bistro", "week", "chain", "late-bar", "ramen"]) {
  test(`the figures of ${name} are the command line's, byte for byte`, async ({ app }) => {
    const file = example(`${name}.toml`);
    await app.go("start");
    await app.give(file);
    await expect(app.button("Save the report")).toBeVisible();
    await app.go("keep");
    await app.type("Runs", "333");
    await app.type("Seed", "7");
    await app.settled();
    const { output } = maitre(`simulate ${file.name} --runs 333 --seed 7 --format json`, file);
    expect(await app.saved("Save as JSON")).toBe(output);
  });
}

test("the week and each shift have their figures and charts", async ({ app, page }) => {
  await app.openExample("A whole week");
  await expect(app.finding).toHaveText(/^An average week/);
  await expect(page.getByRole("img", { name: /How much each table is used/ })).toBeVisible();
  await app.button("lunch").click();
  await app.settled();
  const { output } = maitre("simulate week.toml --shift lunch", example("week.toml"));
  expect(output.replaceAll("\n", " ")).toContain(await app.finding.innerText());
  await expect(page.getByRole("img", { name: /through the service/ }).first()).toBeVisible();
});

test("after quick edits, the figures are those of the last", async ({ app }) => {
  await app.openExample("A whole week");
  await app.go("rules");
  for (const minutes of ["20", "1", "12"]) await app.type("Clearing a table takes", minutes);
  await app.go("results");
  await app.settled();
  const { output } = maitre("simulate week.toml --set service.reset=12", example("week.toml"));
  expect(output.replaceAll("\n", " ")).toContain(await app.finding.innerText());
});

test("a study that is spread over the workers has the command line's figures", async ({ app }) => {
  await app.go("keep");
  await app.type("Runs", "12000");
  await app.settled();
  const friday = example("friday.toml");
  const { output } = maitre("simulate friday.toml --runs 12000 --format csv", friday);
  expect(await app.saved("Save as CSV")).toBe(output);
});

test("under one shift, the report that is saved is that shift's", async ({ app }) => {
  await app.openExample("A whole week");
  await app.button("lunch").click();
  await app.settled();
  const { name, bytes } = await app.download("Save the report");
  expect(name).toBe("corner-bistro-lunch-report.html");
  expect(bytes.toString()).toContain(await app.finding.innerText());
  expect(bytes.toString()).not.toContain("An average week");
});
