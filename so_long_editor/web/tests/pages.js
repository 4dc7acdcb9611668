// Opens the editor's page in Chromium, and hands it files as a user does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { inflateRawSync } from "node:zlib";
import { after, afterEach } from "node:test";
import { launch, press, says, serve } from "./browser.js";

export const [site, browser] = [await serve(), await launch()];
export const RED_SPRITE = '/* XPM */\nstatic char *wall[] = {\n"1 1 1 1",\n"a c #FF0000",\n"a"};\n';
const troubles = [];
after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(troubles.splice(0), []);
});

export function profile() {
  return browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
}

export async function open(context, address = site, status = /^Valid/) {
  const page = await context.newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(new URL(site).origin) || troubles.push(request.url()));
  await page.goto(address);
  await says(page, status);
  return page;
}

/** Presses the keys, and returns the path of the download that has this name, or of the first. */
export async function downloadedAs(page, name, ...keys) {
  const isWanted = (download) => !name || download.suggestedFilename() === name;
  const [download] = await Promise.all([page.waitForEvent("download", isWanted), press(page, ...keys)]);
  const path = `${mkdtempSync(`${tmpdir()}/so_long`)}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}

export function downloaded(page, ...keys) {
  return downloadedAs(page, undefined, ...keys);
}

/** `how` is "drop" or "paste". A file is a text, or an array of bytes. */
export function hand(page, how, files) {
  return page.evaluate(([how, files]) => {
    const data = new DataTransfer();
    for (const [name, contents] of Object.entries(files)) {
      data.items.add(new File([Array.isArray(contents) ? Uint8Array.from(contents) : contents], name));
    }
    const event = how === "drop" ? new DragEvent(how, { dataTransfer: data, bubbles: true }) : new ClipboardEvent(how, { clipboardData: data, bubbles: true });
    document.querySelector("canvas").dispatchEvent(event);
  }, [how, files]);
}

export async function openTheBorder(page) {
  await press(page, "0", "ArrowUp", "Space");
  await says(page, "Invalid: 1 error");
}

export const ROOM = "1111111\n1P0C0E1\n1000001\n1111111\n";

export function titled(page, name) {
  return page.waitForFunction((title) => document.title === title, `so_long - ${name}`);
}

/** Opens the page, and drops files on it. The last map among them is then shown. */
export async function withFiles(context, files) {
  const page = await open(context, site, /./);
  await hand(page, "drop", files);
  await titled(page, Object.keys(files).findLast((name) => name.endsWith(".ber")));
  return page;
}

/** Drops a folder of this machine, as the system does. */
export async function dropFolder(page, folder) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
}

/** Returns the texts of all stored files, by their paths. */
export async function storedFiles(page) {
  const entries = await page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("so_long/2/files/")));
  const text = (value) => inflateRawSync(Buffer.from(value.split(" ")[3], "base64")).toString();
  return Object.fromEntries(entries.map(([key, value]) => [key.slice("so_long/2/files/".length), text(value)]));
}

/** Downloads the project, and returns the folder that it is unpacked in. */
export async function downloadedProject(page) {
  const zip = await downloaded(page, "Alt+j");
  execFileSync("unzip", ["-q", zip], { cwd: dirname(zip) });
  return zip.replace(/\.zip$/, "");
}

/** Types a name into the dialog that the keys open, and confirms it. */
export async function answerWithName(page, keys, heading, name) {
  await press(page, keys);
  await says(page, heading);
  await press(page, "Shift", ...name, "Enter");
}

/** The editor takes a quick second click for half of a double click, so this waits before each. */
export async function click(page, [x, y]) {
  await page.mouse.move(x, y);
  await page.waitForTimeout(600);
  await page.mouse.click(x, y, { delay: 150 });
  await press(page, "Shift");
}

export async function copiedLink(page) {
  await says(page, "Copied.");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Returns the shown map as an exported picture. */
export async function picture(page) {
  const [path] = await Promise.all([downloaded(page), answerWithName(page, "Control+e", "Export a picture", "a")]);
  return readFileSync(path);
}
