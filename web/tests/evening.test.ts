// A busy evening of 60 parties, by touch, with two taps for each step and one for the next to sit.
// The test keeps its own account of the room, for the command line to quote from.
import { bookOf, clockAt, Host, LATE_ROOM } from "./host";
import { expect, maitre, test } from "./support";

interface Party {
  name: string;
  size: number;
  due?: number;
  comes: number;
  status: "booked" | "arrived" | "waiting" | "seated" | "gone";
  sat?: number;
  tables?: string;
}

const SIZES = [2, 4, 2, 3, 2, 6, 2, 4, 1, 2, 5, 2];
const STEP = 10;

function stayOf({ size }: Party) {
  return size > 2 ? 70 : 50;
}

class Evening {
  readonly parties: Party[] = SIZES.map((size, position) => {
    const due = 10 + 20 * position;
    return { name: `Guest ${"ABCDEFGHIJKL"[position]}`, size, due, comes: due, status: "booked" };
  });
  readonly closed: string[] = [];
  now = 0;

  constructor(readonly host: Host) {}

  seat(party: Party, words: string) {
    Object.assign(party, { status: "seated", sat: this.now, tables: / at (\S+)$/.exec(words)[1] });
  }

  /** It takes the first choice, which seats the party or else lets it wait. */
  async receive(party: Party) {
    await this.host.tap(party.due ? this.host.row(party.name) : `Walk-in of ${party.size}`);
    const words = await this.host.tap(this.host.page.locator(".side-panel .primary"));
    if (words.startsWith("Seat")) this.seat(party, words);
    else party.status = party.due ? "arrived" : "waiting";
  }

  async leave(party: Party, how: string) {
    await this.host.tap(
      party.status === "seated"
        ? this.host.app.table(party.tables.split("+")[0])
        : this.host.row(party.name),
    );
    await this.host.tap(how);
    party.status = "gone";
  }

  async play(walkIns: number) {
    const { host, parties, now } = this;
    for (const party of parties.filter(({ status }) => status === "seated")) {
      if (now >= party.sat + stayOf(party)) await this.leave(party, "Left, and is ready");
    }
    while (await host.next.isVisible()) {
      const words = await host.tap(host.next);
      this.seat(
        parties.find(({ name }) => words.startsWith(`Seat ${name} (`)),
        words,
      );
    }
    for (const party of parties) {
      if (party.status === "waiting" && now >= party.comes + 30)
        await this.leave(party, "Walked away");
      if (party.status === "booked" && now >= party.comes) await this.receive(party);
    }
    for (let count = 0; count < walkIns; count++) {
      const number = parties.length + 1;
      parties.push({
        name: `Walk-in #${number}`,
        size: SIZES[(5 * number) % 12],
        comes: now,
        status: "waiting",
      });
      await this.receive(parties.at(-1));
    }
  }

  async quotesOfTheCommandLine() {
    const rows = ["time,size,status,tables,source"];
    for (const { name, size, due, comes, status, sat, tables } of this.parties) {
      if (status === "gone") continue;
      const booked = due && status !== "seated" ? await this.bookedTables(name) : "";
      rows.push(
        [clockAt(sat ?? comes), size, status, tables ?? booked, due ? "booked" : "walk-in"].join(),
      );
    }
    const closings = this.closed.map((id) => ` --close ${id}`).join("");
    const words = `quote room.toml --room now.csv --now ${clockAt(this.now)} --runs 200 --format json${closings}`;
    const { quotes } = JSON.parse(
      maitre(words, LATE_ROOM, { name: "now.csv", text: rows.join("\n") }).output,
    );
    const inWords = ({ p80 }) => (p80 === 0 ? "no wait" : `${5 * Math.ceil(p80 / 5)} min`);
    return quotes.filter(({ size }) => [2, 4, 6].includes(size)).map(inWords);
  }

  async bookedTables(name: string) {
    await this.host.tap(this.host.row(name));
    const facts = await this.host.page.locator(".side-panel").innerText();
    await this.host.tap("Back to the lists");
    return /Booked on table (\S+)\./.exec(facts)?.[1] ?? "";
  }
}

for (const [width, height] of [
  [1024, 768],
  [820, 1180],
]) {
  test.describe(`at ${width} by ${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isHosted: true });

    test("a busy evening goes through a reload, a closed table and midnight", async ({
      app,
      page,
    }) => {
      const host = new Host(app);
      const evening = new Evening(host);
      await host.start(
        LATE_ROOM,
        bookOf(evening.parties.map(({ due, size, name }) => `${clockAt(due)},${size},,${name},`)),
      );
      const waits = new Set<string>();
      for (; evening.now < 400; evening.now += STEP) {
        await host.at(evening.now);
        await evening.play(evening.parties.length < 60 ? 2 : 0);
        if (evening.now === 100) {
          const floor = await app.panel("The floor").innerText();
          await page.reload();
          await expect(app.panel("The floor")).toHaveText(floor, { useInnerText: true });
        }
        if (evening.now === 150) {
          await host.tap(app.table("6"));
          await host.tap("Close table 6");
          evening.closed.push("6");
          if (await app.panel("Re-seat the bookings").isVisible())
            await host.tap("Back to the lists");
        }
        if ([60, 120, 180, 250].includes(evening.now)) {
          const quotes = await host.quotes();
          expect(quotes).toEqual(await evening.quotesOfTheCommandLine());
          quotes.forEach((quote) => waits.add(quote));
          await expect(page.locator(".quotes")).toBeInViewport({ ratio: 1 });
        }
      }
      expect(waits.size).toBeGreaterThan(3);
      expect(evening.parties.map(({ status }) => status)).toEqual(Array(60).fill("gone"));

      await host.tap("More");
      await host.tap("Close the service");
      const log = { name: "log.csv", text: await app.saved("Yes, close the service") };
      expect(log.text).not.toContain("Guest");
      const rows = log.text
        .trim()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(","));
      const told = evening.parties.map(({ sat, tables }) => [
        sat === undefined ? "" : clockAt(sat),
        tables ?? "",
      ]);
      expect(rows.map((cells) => [cells[8], cells[11]])).toEqual(told);
      expect(maitre("review log.csv", log).output).toContain("of walk-ins left without a table");
    });
  });
}
