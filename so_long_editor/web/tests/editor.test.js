import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkout, launch, press, program, says } from "./browser.js";
import { RED_SPRITE, downloaded, hand, open, openTheBorder, picture, profile, site, storedFiles } from "./pages.js";

const LEVEL = "1111111\r\n1P0C0E1\r\n1M11111\r\n1111111\r\n";

test("paint, see a problem, fix it, download, and lint the download", async () => {
  const page = await open(await profile());
  assert.equal(await page.title(), "so_long - old_keep.ber");
  await openTheBorder(page);
  await press(page, "F9");
  await says(page, /^Valid/);
  await press(page, "c");
  await press(page, "ArrowDown", "ArrowRight", "Space");
  const path = await downloaded(page, "Control+j");
  const count = (file) => readFileSync(file, "utf8").split("C").length;
  assert.equal(count(path), count(`${checkout}maps/old_keep.ber`) + 1);
  execFileSync(program, ["lint", path]);
});

test("files come by a drop, a paste and the picker, and are downloaded byte for byte", async () => {
  const page = await open(await profile());
  await hand(page, "drop", { "level.ber": LEVEL });
  await says(page, "Invalid");
  await hand(page, "paste", { "so_long.toml": 'enemies = "M"' });
  await says(page, "Valid, with 1 warning");
  assert.equal(readFileSync(await downloaded(page, "Control+j"), "utf8"), LEVEL);

  const builtIn = await picture(page);
  // Listening starts a moment after it is asked for.
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Shift", "Control+o")]);
  const buffer = Buffer.from(RED_SPRITE);
  await picker.setFiles({ name: "wall.xpm", mimeType: "image/x-xpixmap", buffer });
  await says(page, "Took 1 picture");
  assert.notDeepEqual(await picture(page), builtIn);
});

test("a map from Tiled opens with its tileset, which stays out of the project", async () => {
  const page = await open(await profile());
  const size = 'width="5" height="3"';
  const tiles = ["wall", "player", "collectible", "exit"].map((type, id) => `<tile id="${id}" type="${type}"/>`);
  await hand(page, "drop", {
    "a.tmx": `<map version="1.8" orientation="orthogonal" ${size} tilewidth="8" tileheight="8"><tileset firstgid="1" source="../art/set.tsx"/>
      <layer ${size}><data encoding="csv">1,1,1,1,1,1,2,3,4,0,1,1,1,1,1</data></layer></map>`,
    "set.tsx": `<tileset name="set" tilewidth="8" tileheight="8">${tiles.join("")}</tileset>`,
    "wall.xpm": RED_SPRITE,
  });
  await says(page, "Invalid: 1 error");
  assert.deepEqual(await storedFiles(page), { "my_project/so_long.toml": "" });

  const layers = [{ type: "tilelayer", name: "a", width: 5, height: 3, data: [1, 1, 1, 1, 1, 1, 2, 3, 4, 1, 1, 1, 1, 1, 1] }];
  const tilesets = [{ firstgid: 1, source: "set.tsx" }];
  const map = { type: "map", orientation: "orthogonal", width: 5, height: 3, tilewidth: 8, tileheight: 8, layers, tilesets };
  await hand(page, "drop", { "b.json": JSON.stringify(map) });
  await says(page, /^Valid/);
});

test("a shared link holds the map and its rules, and is won in another profile", async () => {
  const page = await open(await profile());
  await hand(page, "drop", { "level.ber": LEVEL, "so_long.toml": 'hazards = "M"' });
  await says(page, "Valid, with 1 warning");
  await press(page, "Control+l");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site}#v1.edit.`), link);
  assert.equal(await (await open(await profile(), link, "Valid, with 1 warning")).title(), "so_long - level.ber");

  const game = await open(await profile(), link.replace(".edit.", ".play."), /moves/i);
  await press(game, "d", "d", "d", "d");
  await says(game, /you win|won/i);
  await open(await profile(), link.slice(0, -9), "The link is damaged");
});

test("a storage that is full or off is named", async () => {
  const [full, off] = [await profile(), await profile()];
  await full.addInitScript(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // The next is smaller.
      }
    }
  });
  await off.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("denied", "SecurityError"); } }));
  for (const [context, words] of [[full, "storage is full"], [off, "storage is off"]]) {
    const page = await open(context);
    await openTheBorder(page);
    await page.getByRole("alert").getByText(words).waitFor();
  }
});

test("a browser without WebGL is told so", async () => {
  const plain = await launch("--disable-3d-apis");
  try {
    const page = await plain.newPage();
    await page.goto(site);
    await page.getByText("The editor needs WebGL").waitFor();
  } finally {
    await plain.close();
  }
});
