// A host at the stand. All the people here are invented.
import type { Locator } from "@playwright/test";

import { type App, expect, type Upload } from "./support";

export const LATE_ROOM = {
  name: "room.toml",
  text: `version = 1
name = "Invented Quay"
service = { opens = "20:00", last_arrival = "01:00", reset = 5 }
tables = [
  { ids = "1-6", seats = 2, join = { max = 2 } },
  { ids = "11-15", seats = 4, join = { max = 2 } },
  { ids = ["20"], seats = 6, min_party = 3 },
]
parties = [{ size = "1-2", share = 55, stay = { mean = 55, sd = 12 } }, { size = "3-6", share = 45, stay = { mean = 70, sd = 15 } }]
walk_ins = { per_hour = 10, patience = 30 }`,
};

export class Host {
  private last = { time: 0, x: 0, y: 0 };

  constructor(readonly app: App) {}

  get page() {
    return this.app.page;
  }

  /** Minutes after 20:00 on a Saturday, by the device. */
  async setClock(minute: number) {
    await this.page.clock.setFixedTime(new Date(2026, 2, 14, 20, minute));
  }

  async at(minute: number) {
    await this.setClock(minute);
    await expect(this.page.locator("time")).toHaveText(clockAt(minute));
  }

  async start(room: Upload, book?: Upload) {
    await this.setClock(-10);
    await this.app.go("tonight");
    await this.app.give(room, ...(book ? [book] : []));
    await expect(this.app.title).toHaveText("Invented Quay");
    if (book) {
      await this.app.field("Guests' names are in").selectOption("Guest");
      await this.app.field("Notes are in").selectOption("Remarks");
    }
    await this.app.button("Start the service").click();
    await expect(this.page.locator("time")).toHaveText("19:50");
  }

  /** No person taps one spot twice within the time of a bounce. */
  async tap(target: Locator | string | RegExp) {
    const button =
      typeof target === "string" || target instanceof RegExp
        ? this.app.button(target).first()
        : target;
    const words = await button.innerText();
    await button.scrollIntoViewIfNeeded();
    const box = await button.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (Math.hypot(x - this.last.x, y - this.last.y) < 30)
      await this.page.waitForTimeout(Math.max(this.last.time + 400 - Date.now(), 0));
    await button.tap();
    this.last = { time: Date.now(), x, y };
    return words;
  }

  row(name: string) {
    return this.page.locator(".party").filter({ has: this.page.getByText(name, { exact: true }) });
  }

  get next() {
    return this.app.panel("Next to sit").getByRole("button");
  }

  async quotes() {
    await this.app.settled();
    return this.page.locator(".quotes dd").allInnerTexts();
  }
}

export function clockAt(minute: number) {
  return new Date(2026, 2, 14, 20, minute).toTimeString().slice(0, 5);
}

export function bookOf(rows: string[]) {
  return { name: "book.csv", text: ["Time,Guests,Table,Guest,Remarks", ...rows].join("\n") };
}
