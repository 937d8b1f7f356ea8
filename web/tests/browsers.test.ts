// A short service in Debian's Firefox and WebKit, which are not the builds that Playwright patches.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";

import { expect, hostFolder, test } from "./support";

interface Browser {
  open: (address: string) => Promise<unknown>;
  /** Gives the value of an expression. */
  ask: (code: string) => Promise<unknown>;
  close: () => Promise<unknown>;
}

/** By Marionette, whose messages are JSON after their length and a colon. */
async function inFirefox(): Promise<Browser> {
  const [port, profile] = [await freePort(), test.info().outputPath("profile")];
  mkdirSync(profile);
  writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
  const firefox = spawn("firefox-esr", ["--headless", "--marionette", "--profile", profile], {
    stdio: "ignore",
  });
  let socket: Socket;
  let heard = "";
  const send = async (command: string, parameters: object) => {
    const message = JSON.stringify([0, 1, command, parameters]);
    heard = "";
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    while (!/:\[1,1,[^]*\]$/.test(heard)) await once(socket, "data");
    const [, , error, result] = JSON.parse(heard.slice(heard.indexOf(":[1,1,") + 1));
    if (error) throw new Error(error.message);
    return result.value;
  };
  const close = () => Promise.resolve(firefox.kill());
  try {
    await expect(() => once((socket = connect(port, "127.0.0.1")), "data")).toPass({
      timeout: 60_000,
    });
    socket
      .setEncoding("utf8")
      .on("data", (text: string) => (heard += text))
      .on("error", () => undefined);
    await send("WebDriver:NewSession", {});
  } catch (thrown) {
    await close();
    throw thrown;
  }
  return {
    open: (url) => send("WebDriver:Navigate", { url }),
    ask: (code) => send("WebDriver:ExecuteScript", { script: `return ${code}`, args: [] }),
    close,
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function inWebKit(): Promise<Browser> {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const send = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  let session = "";
  const close = async () => {
    if (session) await send(session, undefined, "DELETE");
    process.kill(-driver.pid);
  };
  try {
    await expect(() => send("status")).toPass({ timeout: 30_000 });
    session = `session/${(await send("session", { capabilities: {} })).sessionId}`;
  } catch (thrown) {
    await close();
    throw thrown;
  }
  return {
    open: (url) => send(`${session}/url`, { url }),
    ask: (code) => send(`${session}/execute/sync`, { script: `return ${code}`, args: [] }),
    close,
  };
}

for (const [name, launch] of Object.entries({ Firefox: inFirefox, WebKit: inWebKit })) {
  test(`${name} seats, quotes, re-seats and keeps a service`, async () => {
    const server = await hostFolder();
    const browser = await launch();
    const shows = (words: RegExp) =>
      expect.poll(() => browser.ask("document.body.innerText")).toMatch(words);
    const press = (words: string) => {
      const found = `[...document.querySelectorAll("button:enabled")].find((one) => (one.ariaLabel ?? one.innerText).trim().startsWith("${words}"))`;
      return expect
        .poll(() => browser.ask(`((button) => (button?.click(), Boolean(button)))(${found})`))
        .toBe(true);
    };
    try {
      await browser.open(`${server.address}#tonight`);
      await press("Try an invented bistro");
      await shows(/13 of 13/);
      await press("Rehearse");
      await shows(/For 2\s+no wait/);
      await press("Walk-in of 2");
      await press("Seat at");
      await press("More");
      await press("Re-seat");
      await shows(/Every booking has a table/);
      await browser.open(`${server.address}?again#tonight`);
      await shows(/Walk-in #14 \(2 guests\) sits at/);
      await shows(/Hazel/);
    } finally {
      await browser.close();
      server.close();
    }
  });
}
