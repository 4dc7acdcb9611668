// The page's project: what comes in, and what goes out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkout, press, program, says } from "./browser.js";
import { RED_SPRITE, ROOM, answerWithName, click, downloadedProject, dropFolder, hand, open, picture, profile, storedFiles, titled, withFiles } from "./pages.js";

const CAMPAIGN = '[campaign]\nlevels = ["a.ber"]\n';
const OTHER_ROOM = ROOM.replace("1000001", "1C00001");
/** A place in a window of 1280×720. */
const REPLACE = [542, 406];

test("a dropped folder is a project, whose zip passes lint and opens again", async () => {
  const page = await open(await profile());
  await dropFolder(page, `${checkout}maps`);
  await says(page, "Made the project maps");
  const folder = await downloadedProject(page);
  execFileSync("diff", ["-r", `${checkout}maps`, folder]);
  execFileSync(program, ["lint", folder]);

  await hand(page, "drop", { "maps.zip": [...readFileSync(`${folder}.zip`)] });
  await says(page, "This name is taken");
  await press(page, "Enter");
  await says(page, "Made the project maps_2");
  assert.equal((await storedFiles(page))["maps_2/bonus/crossroads.ber"], readFileSync(`${checkout}maps/bonus/crossroads.ber`, "utf8"));
  await hand(page, "drop", { "broken.zip": "PK" });
  await says(page, "Not opened. broken.zip");
});

test("a dropped file replaces nothing unasked, and new rules keep the campaign", async () => {
  const page = await withFiles(await profile(), { "so_long.toml": CAMPAIGN, "a.ber": ROOM });
  await hand(page, "drop", { "rustfmt.toml": "" });
  await says(page, "only a file named so_long.toml");
  await hand(page, "drop", { "a.ber": OTHER_ROOM });
  await says(page, "my_project/a.ber exists already");
  await press(page, "Enter");
  await titled(page, "a_2.ber");

  await hand(page, "drop", { "so_long.toml": 'enemies = "M"\n' });
  await says(page, "your campaign stays");
  await click(page, REPLACE);
  await says(page, "Took the rules");
  const files = await storedFiles(page);
  assert.deepEqual([files["my_project/a.ber"], files["my_project/a_2.ber"]], [ROOM, OTHER_ROOM]);
  assert.match(files["my_project/so_long.toml"], /enemies = "M".*\[campaign\].*"a.ber"/s);
});

test("Save as leaves a level in its campaign, and a drop waits until it is done", async () => {
  const page = await withFiles(await profile(), { "so_long.toml": CAMPAIGN, "a.ber": ROOM });
  await press(page, "Control+Shift+S", "Shift", "c");
  await hand(page, "drop", { "b.ber": OTHER_ROOM });
  await press(page, "Shift", "Enter");
  await titled(page, "b.ber");
  const folder = await downloadedProject(page);
  assert.equal(readFileSync(`${folder}/c.ber`, "utf8"), ROOM);
  execFileSync(program, ["lint", folder]);
});

test("the download asks about unsaved work, and what is not downloaded is marked", async () => {
  const page = await withFiles(await profile(), { "a.ber": ROOM });
  await press(page, "c", "ArrowDown", "Space", "Alt+j");
  await says(page, "Save your changes?");
  await press(page, "Escape", "Control+s");
  await says(page, "Not downloaded");
  await downloadedProject(page);
  await says(page, /^Valid. Downloaded my_project.zip.$/);
});

test("a browser that promises to keep its storage marks nothing", async () => {
  const context = await profile();
  await context.addInitScript(() => Object.assign(navigator.storage, { persist: async () => true }));
  const page = await open(context);
  await answerWithName(page, "Control+s", "Save the map as", "b");
  await says(page, /^Valid. Saved b.ber.$/);
});

test("an unreadable picture is named, the rest are used, and Undo takes them back", async () => {
  const page = await withFiles(await profile(), { "a.ber": ROOM });
  const builtIn = await picture(page);
  await hand(page, "drop", { "wall.xpm": RED_SPRITE, "exit.xpm": "oops" });
  await says(page, "exit.xpm");
  await press(page, "Escape");
  const red = await picture(page);
  assert.notDeepEqual(red, builtIn);
  await press(page, "Control+z");
  assert.deepEqual(await picture(page), builtIn);
  await press(page, "Control+Shift+Z");
  await titled(page, "a.ber *");
  await page.reload();
  await titled(page, "a.ber *");
  assert.deepEqual(await picture(page), red);
});
