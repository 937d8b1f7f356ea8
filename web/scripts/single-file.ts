// Folds the build into one HTML file, under a policy that forbids every request, and writes the same as a folder to host.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const FILE_NAME = "maitre.html";
const ENGINE = "src/generated/engine.base64";
const MOST_BYTES = 6_000_000;

function policyFor(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** Either of these would end the script early for an HTML parser, even inside a string. */
function safeInHtml(script: string): string {
  return script.replace(/<(?=\/script|!--)/gi, "\\x3C");
}

function inlined(page: string, script: string, style: string): string {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${policyFor(script)}" />`;
  // As data it loads faster than within the script, which is hashed and parsed.
  const engine = `<script type="text/plain" id="engine">${readFileSync(ENGINE, "utf8")}</script>`;
  return page
    .replace(/\s*<script type="module"[^>]*><\/script>/, "")
    .replace(/\s*<link rel="stylesheet"[^>]*>/, "")
    .replace("<title>", `${policy}\n    <title>`)
    .replace("</head>", () => `<style>${style}</style></head>`)
    .replace("</body>", () => `${engine}<script type="module">${script}</script></body>`);
}

/** It may load its manifest, its icon and its service worker from its own host, and still nothing else. */
function hosted(page: string): Record<string, string | Uint8Array> {
  const links =
    '<link rel="manifest" href="manifest.webmanifest" /><link rel="apple-touch-icon" href="icon.png" />';
  const index = page
    .replace("worker-src blob:", "worker-src 'self' blob:; manifest-src 'self'")
    .replace("img-src data:", "img-src 'self' data:")
    .replace("<title>", `${links}\n    <title>`);
  const hash = createHash("sha256").update(index).digest("hex").slice(0, 16);
  return {
    "index.html": index,
    "offline.js": readFileSync("site/offline.js", "utf8").replace("HASH", hash),
    "manifest.webmanifest": readFileSync("site/manifest.webmanifest"),
    "icon.png": readFileSync("site/icon.png"),
  };
}

export function singleFile(): Plugin {
  return {
    name: "single-file",
    enforce: "post",
    generateBundle(_options, bundle): void {
      const texts = new Map<string, string>();
      for (const [name, file] of Object.entries(bundle)) {
        const extension = name.slice(name.lastIndexOf(".") + 1);
        if (texts.has(extension)) this.error(`${name} would be a second ${extension} file`);
        texts.set(extension, file.type === "chunk" ? file.code : file.source.toString());
        Reflect.deleteProperty(bundle, name);
      }
      const text = (extension: string): string =>
        texts.get(extension) ?? this.error(`the build has no ${extension} file`);
      const source = inlined(text("html"), safeInHtml(text("js")), text("css"));
      if (Buffer.byteLength(source) > MOST_BYTES) this.error(`${FILE_NAME} is over 6 MB`);
      this.emitFile({ type: "asset", fileName: FILE_NAME, source });
      for (const [name, content] of Object.entries(hosted(source))) {
        this.emitFile({ type: "asset", fileName: `site/${name}`, source: content });
      }
    },
  };
}
