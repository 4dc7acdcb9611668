// Nothing is lost in a browser: not by a reload, a second tab, a link or a new release.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { checkout, press, program, says, storedByRelease } from "./browser.js";
import { ROOM, answerWithName, click, copiedLink, downloaded, downloadedProject, hand, open, openTheBorder, profile, site, storedFiles, titled, withFiles } from "./pages.js";

// The canvas has no elements to find, so these are places in a window of 1280×720.
const IS_AN_ENEMY = [1090, 151];
const NEW_ENEMY_IN_PALETTE = [241, 284];

const withLetter = (letter) => ROOM.replace("1000001", `10${letter}0001`);

/** Puts a collectible into the third row of `ROOM`. */
async function paint(page, column) {
  await page.bringToFront();
  await press(page, "c", "ArrowDown", ...Array(column - 1).fill("ArrowRight"), "Space");
  await page.waitForFunction(() => document.title.endsWith("*"));
}

/** Returns the texts of as many tabs as asked for. */
async function textsOfTabs(page, count) {
  const texts = [];
  while (texts.length < count) texts.push(readFileSync(await downloaded(page, "Alt+PageUp", "Control+j"), "utf8"));
  return texts;
}

async function startingFrom(stored) {
  const context = await profile();
  const page = await context.newPage();
  await page.goto(`${site}icon.svg`);
  await page.evaluate((items) => Object.assign(localStorage, items), stored);
  await page.close();
  return context;
}

const oldKeys = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("so_long/1/")));

test("a map with rules in its recovery entry is moved into the project", async () => {
  const page = await open(await startingFrom(await storedByRelease("browser_storage")));
  await titled(page, "level.ber");
  const folder = await downloadedProject(page);
  assert.equal(readFileSync(`${folder}/level.ber`, "utf8"), "1111111\n1PCC0E1\n1M000T1\n1111111\n");
  assert.match(readFileSync(`${folder}/so_long.toml`, "utf8"), /^# Mine.\nenemies = "M"\n.*wall = "wall.xpm"/s);
  execFileSync(program, ["lint", folder]);
});

test("maps, a sample, rules, sprites, the campaign and records are moved whole", async () => {
  const page = await open(await startingFrom(await storedByRelease("browser_storage_with_campaign")), site, "Your work is back");
  await titled(page, "untitled.ber *");
  assert.deepEqual(await oldKeys(page), []);
  assert.match((await textsOfTabs(page, 4))[3], /^1+\n1C0/);
  // The unsaved enemy of two.ber is still unsaved, until that map is saved.
  await press(page, "Alt+PageUp");
  await titled(page, "two.ber *");
  await press(page, "Control+s");
  await says(page, "Saved the rules");

  const files = await storedFiles(page);
  assert.equal(files["my_project/two.ber"], "1111111\n1P0C0E1\n1C00001\n10M0001\n1111111\n");
  assert.match(files["my_project/7b32f12b082a3e1e/night_watch.ber"], /^1+\n1PC/);
  for (const part of ["# Mine.", 'enemies = "M"', 'title = "Straight"', '"7b32f12b082a3e1e/night_watch.ber"', 'wall = "wall.xpm"']) {
    assert.ok(files["my_project/so_long.toml"].includes(part), part);
  }
  await press(page, "Alt+PageUp", "Alt+PageUp", "Control+l");
  await page.goto((await copiedLink(page)).replace(".edit.", ".play."));
  await says(page, "Best 3");
});

test("the old entries stay until all are moved", async () => {
  const stored = await storedByRelease("browser_storage_with_campaign");
  const context = await startingFrom(stored);
  await context.addInitScript(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
      if (key.endsWith("/two.ber") && !location.search) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  const page = await open(context, site, /./);
  await page.getByRole("alert").getByText("storage is full").waitFor();
  assert.equal((await oldKeys(page)).length, Object.keys(stored).length);
  await page.close();

  const later = await open(context, `${site}?with_room`, /./);
  assert.deepEqual(await oldKeys(later), []);
  assert.deepEqual(Object.keys(await storedFiles(later)).filter((path) => /two|_2/.test(path)), ["my_project/two.ber"]);
});

test("a link of the first page opens", async () => {
  const link = readFileSync(`${checkout}so_long_editor/tests/format_1/link.txt`, "utf8").trim();
  await open(await profile(), `${site}#${link}`, /^Moves 0/);
});

test("two tabs that load together never share unsaved work", async () => {
  const context = await profile();
  const earlier = [await withFiles(context, { "a.ber": ROOM }), await withFiles(context, { "b.ber": ROOM })];
  for (const page of earlier) await paint(page, 1);
  for (const page of earlier) await page.close({ runBeforeUnload: true });

  const together = await Promise.all([open(context), open(context)]);
  for (const [index, page] of together.entries()) {
    await page.bringToFront();
    await hand(page, "drop", { [["a.ber", "b.ber"][index]]: ROOM });
    await page.waitForFunction((name) => document.title.includes(name), ["a.ber", "b.ber"][index]);
    await paint(page, 2 + index);
  }
  for (const page of together) await page.close({ runBeforeUnload: true });

  const texts = (await textsOfTabs(await open(context, site, "Your work is back"), 4)).map((text) => text.split("\n")[2]);
  for (const column of [1, 2, 3]) assert.ok(texts.some((row) => row[column] === "C"), `${column}: ${texts}`);
});

test("a sleeping tab keeps its work, and is asked before it overwrites another's", async () => {
  const context = await profile();
  const sleeper = await withFiles(context, { "a.ber": ROOM });
  await paint(sleeper, 1);
  const session = await context.newCDPSession(sleeper);
  await session.send("Page.setWebLifecycleState", { state: "frozen" });

  const other = await open(context);
  await titled(other, "a.ber");
  await paint(other, 2);
  await press(other, "Control+s");
  await says(other, "Saved a.ber");
  await other.close();

  await session.send("Page.setWebLifecycleState", { state: "active" });
  await sleeper.bringToFront();
  await press(sleeper, "Control+s");
  await says(sleeper, "has been changed somewhere else");
  await sleeper.reload();
  await titled(sleeper, "a.ber *");
  assert.deepEqual(await textsOfTabs(sleeper, 1), [ROOM.replace("1000001", "1C00001")]);
});

test("a second tab keeps the rules that the first has saved", async () => {
  const context = await profile();
  const tabs = [await withFiles(context, { "a.ber": withLetter("M") }), await withFiles(context, { "b.ber": withLetter("K") })];
  for (const page of tabs) {
    await page.bringToFront();
    await says(page, "Invalid");
    await click(page, IS_AN_ENEMY);
    await says(page, /^Valid/);
  }
  for (const page of tabs) {
    await page.bringToFront();
    await press(page, "Control+s");
    await says(page, /Saved the rules|Which maps/);
  }
  const stored = JSON.stringify(await storedFiles(tabs[1]));
  assert.match(stored, /enemies = ..M/);
});

test("a new map survives a reload, saved or with only a rule changed", async () => {
  const page = await open(await profile());
  await press(page, "Alt+n", "c", "Space");
  await answerWithName(page, "Control+s", "Save the map as", "mine");
  await titled(page, "mine.ber");
  await press(page, "Alt+n");
  await says(page, /^Valid$/);
  await click(page, NEW_ENEMY_IN_PALETTE);
  await titled(page, "untitled.ber *");

  await page.reload();
  await titled(page, "untitled.ber *");
  await press(page, "Alt+PageUp");
  await titled(page, "mine.ber");
  await hand(page, "drop", { "guarded.ber": withLetter("M") });
  await titled(page, "guarded.ber");
  await says(page, /^Valid/);
});

test("a linked map keeps its mode and its rules through a reload and a save", async () => {
  const header = JSON.stringify({ name: "night.ber", rules: 'dialect = "bonus"', mode: "turn-based", seed: 5 });
  const data = deflateSync(`${header}\n1111111\n1P0C0X1\n1000001\n1000E01\n1111111\n`).toString("base64url");
  const page = await open(await profile(), `${site}#v1.edit.${data}`);
  await paint(page, 1);
  await page.waitForURL(site);
  for (const title of ["night.ber *", "n.ber"]) {
    await page.reload();
    await titled(page, title);
    await press(page, "Control+l");
    await says(page, "Mode: turn-based. Seed: 5.");
    await press(page, "Escape");
    if (title.endsWith("*")) await answerWithName(page, "Control+s", "Save the map as", "n");
    await titled(page, "n.ber");
  }
  execFileSync(program, ["lint", await downloadedProject(page)]);
});

test("a game link in another tab does not take the unsaved work", async () => {
  const context = await profile();
  const first = await open(context);
  await press(first, "Control+l");
  const link = await copiedLink(first);
  await press(first, "Escape");
  await openTheBorder(first);
  await first.goto("about:blank");
  await open(context, link.replace(".edit.", ".play."), /moves/i);
  await open(context, site, "Invalid: 1 error");
});
