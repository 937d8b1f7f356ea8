// What the tests share. Each of them also fails if the page makes a request or logs an error.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { basename, extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const ROOT = resolve(import.meta.dirname, "../..");
export const BUILT = join(ROOT, "web/dist/maitre.html");
export const ADDRESS = pathToFileURL(BUILT).href;
/** Any other page on the disk. */
export const STRANGER = pathToFileURL(join(ROOT, "web/tests/files/stranger.html")).href;

/** `cargo build` or `cargo test` leaves it there. */
const PROGRAM = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/maitre");

export interface Upload {
  name: string;
  text: string | Buffer;
}

export function example(name: string) {
  return { name, text: readFileSync(join(ROOT, "scenarios", name), "utf8") };
}

export const ORDERS = ["01", "02", "03"].map((month) => example(`orders-2025-${month}.csv`));

/** A file in `files`. All of them are invented. */
export function testFile(name: string) {
  return { name, text: readFileSync(join(import.meta.dirname, "files", name), "utf8") };
}

export class App {
  constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  async inNewTab() {
    return new App(await this.page.context().newPage(), this.address);
  }

  get title() {
    return this.page.locator(".restaurant-bar b");
  }

  async reload() {
    await this.page.reload();
    await expect(this.title).toBeVisible();
  }

  /** Such as `plan/compare`. */
  async go(screen: string) {
    await this.page.goto(`${this.address}#${screen}`);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeVisible();
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label: string, within: Locator | Page = this.page) {
    return within.getByLabel(label, { exact: true });
  }

  panel(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  table(id: string) {
    return this.button(new RegExp(`^Table ${id}, `));
  }

  get finding() {
    return this.page.locator(".finding").first();
  }

  get alert() {
    return this.page.getByRole("alert").first();
  }

  async type(label: string, text: string, within?: Locator) {
    await this.field(label, within).fill(text);
    await this.field(label, within).press("Enter");
  }

  async openExample(title: string) {
    await this.go("start");
    await this.button(new RegExp(`^${title}`)).click();
    await this.settled();
  }

  /** Picks files, on a screen that takes them. */
  async give(...files: Upload[]) {
    const uploads = files.map(({ name, text }) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(text),
    }));
    await this.page.locator("input[type=file]").first().setInputFiles(uploads);
  }

  /** Gives exports, and goes on from what happened to the reading and its model. */
  async giveForModel(...files: Upload[]) {
    await this.give(...files);
    await this.page.getByRole("link", { name: "How the files were read" }).click();
  }

  async settled() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const unsettled = this.page.locator("progress, [aria-busy=true]");
    await expect(unsettled).toHaveCount(0, { timeout: 150_000 });
  }

  async download(button: string) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async saved(button: string) {
    return (await this.download(button)).bytes.toString();
  }

  /** A button that asks first. */
  async confirm(button: string) {
    await this.button(button).click();
    await this.button(`Yes, ${button.toLowerCase()}`).click();
  }

  async reopen(restaurant: string) {
    await this.go("start");
    await this.button(`Open ${restaurant}`).click();
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText("Results");
  }

  /** The scenario that the browser keeps. */
  scenario(): Promise<string> {
    return this.page.evaluate(() => {
      const key = `maitre:restaurant:${sessionStorage.getItem("maitre:open")}`;
      return JSON.parse(localStorage.getItem(key)).data.project.scenario;
    });
  }
}

/** The command line, run in a folder that holds these files. */
export function maitre(words: string, ...files: Upload[]) {
  const folder = base.info().outputPath("command-line");
  mkdirSync(folder, { recursive: true });
  for (const { name, text } of files) writeFileSync(join(folder, name), text);
  const output = execFileSync(PROGRAM, words.split(" "), {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1e8,
  });
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  // The command line ends a scenario with a line by which it knows its own files.
  const scenario = (name: string) => read(name).replace(/\n# maitre replaces this file .*\n$/, "");
  return { output, read, scenario };
}

/** From its next load, the page believes that the machine has so many cores. */
export async function withCores(page: Page, cores: number) {
  await page.addInitScript((value) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
  }, cores);
}

export function watchForMischief(page: Page, ownAddress: string) {
  const mischief: string[] = [];
  page.context().on("request", (request) => {
    const address = request.url().split(/[?#]/)[0];
    if (![ownAddress, STRANGER].includes(address) && !/^(data|blob):/.test(address))
      mischief.push(address);
  });
  page.on("pageerror", (error) => mischief.push(String(error)));
  page.on("console", (message) => message.type() === "error" && mischief.push(message.text()));
  page.on("dialog", (dialog) => mischief.push(dialog.message()));
  return mischief;
}

async function serve(page: string, answer: RequestListener) {
  const server = createServer(answer);
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}/${page}`, close };
}

/** Serves the single file, and notes what is asked for. */
export async function host() {
  const asked: string[] = [];
  const server = await serve("maitre.html", (request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(BUILT));
  });
  return { ...server, asked };
}

const TYPES = {
  html: "text/html",
  js: "text/javascript",
  png: "image/png",
  webmanifest: "application/manifest+json",
};

/** Serves the folder that is built for a static host. It lets the browser cache nothing by itself. */
export function hostFolder() {
  return serve("", (request, response) => {
    const name = basename(request.url) || "index.html";
    const path = join(ROOT, "web/dist/site", name);
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, {
      "content-type": TYPES[extname(name).slice(1)],
      "cache-control": "no-store",
    });
    return response.end(readFileSync(path));
  });
}

export const test = base.extend<{ app: App; isHosted: boolean }>({
  isHosted: [false, { option: true }],
  app: async ({ page, isHosted }, use) => {
    const server = isHosted ? await host() : undefined;
    const address = server?.address ?? ADDRESS;
    const mischief = watchForMischief(page, address);
    await use(new App(page, address));
    server?.close();
    expect(mischief).toEqual([]);
  },
});
