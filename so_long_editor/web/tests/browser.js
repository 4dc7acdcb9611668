// Serves the site from a subfolder, and drives it in a real Chromium.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../../../", import.meta.url));
export const program = process.env.SO_LONG ?? `${checkout}target/debug/so_long`;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export function launch(...args) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu", ...args] });
}

export async function serve() {
  const server = createServer(async (request, response) => {
    const url = request.url.split("?")[0];
    const name = url.endsWith("/") ? "index.html" : basename(url);
    const bytes = url.startsWith("/a/b/") && (await readFile(`${checkout}target/web/${name}`).catch(() => false));
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/a/b/`;
}

/** Returns what an earlier release stored in a browser, as keys and values. */
export async function storedByRelease(name) {
  return JSON.parse(await readFile(`${checkout}so_long_editor/tests/format_1/${name}.json`, "utf8"));
}

/** Waits until the words for a screen reader match. */
export function says(page, pattern) {
  return page.locator("#status", { hasText: pattern }).waitFor({ state: "attached" });
}

/** The editor reads the keyboard a frame at a time. */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}
