import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { parseTwee } from "extwee";
import { checkout, launch, program, storedByRelease } from "./browser.js";

const [browser, folder] = [await launch(), mkdtempSync(`${tmpdir()}/so_long`)];
const FERRY = `${checkout}stories/last_ferry.story.json`;
const scenes = JSON.parse(readFileSync(FERRY, "utf8"));
const run = (...args) => execFileSync(program, args, { encoding: "utf8", cwd: folder, stdio: "pipe" });
after(() => browser.close());

async function published(story, name) {
  run("convert", story, "-o", name);
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, offline: true });
  page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`file://${folder}/${name}`);
  return page;
}

async function type(page, line) {
  if (await page.getByLabel("Password").isVisible()) await page.keyboard.insertText(line).then(() => page.keyboard.press("Enter"));
  else await page.keyboard.press(line);
}

test("each walkthrough wins the page by keyboard", async () => {
  const page = await published(FERRY, "ferry.html");
  const { endings } = JSON.parse(run("solve", FERRY, "--format", "json"));
  assert.equal(endings.length, scenes.filter((scene) => scene.gameOver).length);
  for (const { tag, inputs } of endings) {
    for (const line of inputs) await type(page, line);
    assert.equal(await page.textContent("h1"), scenes.find((scene) => scene.tag === tag).title);
    await page.getByRole("button", { name: "Play again" }).press("Enter");
  }
});

test("text stays text, and a place and a save outlive a reload", async () => {
  const text = `</script><img src=x onerror=alert(1)><!-- &amp; ${"W".repeat(80)}`;
  const scene = (tag, title, ...actions) => ({ tag, title, description: text, gameOver: !actions.length, actions });
  const locked = { prompt: text, result: 1, password: { value: "caf\u00e9", fail: 0 } };
  writeFileSync(`${folder}/story.json`, JSON.stringify([scene(0, text, locked), scene(1, "Inside", { prompt: "On", result: 2 }), scene(2, "End")]));
  const page = await published("story.json", "story.html");
  const shown = () => page.textContent("h1");
  assert.deepEqual([await page.title(), await shown(), await page.textContent("li")], [text, text, text]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  for (const line of ["1", " CAFE\u0301"]) await type(page, line);
  await page.click("#save");
  await page.reload();
  assert.equal(await shown(), "Inside");
  await page.click("#restart");
  assert.equal(await shown(), text);
  await page.click("#load");
  assert.equal(await shown(), "Inside");

  // Version 1 of the stored places. It must load in every later release.
  await page.evaluate(() => localStorage.setItem(localStorage.key(0), '{"version":1,"here":"0","saved":"2"}'));
  await page.click("#load");
  assert.equal(await shown(), "End");
});

test("the place and the save of format 1 open", async () => {
  const page = await published(FERRY, "released.html");
  const [[key, value]] = Object.entries(await storedByRelease("story_page_storage"));
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), [key.replace("/tmp/ferry.html", `${folder}/released.html`), value]);
  await page.reload();
  assert.equal(await page.textContent("h1"), "The Logbook");
  await page.click("#load");
  assert.equal(await page.textContent("h1"), "The Ferry House");
});

test("Save at an ending keeps the earlier save", async () => {
  const page = await published(FERRY, "ending.html");
  const [first, ...rest] = JSON.parse(run("solve", FERRY, "--format", "json")).endings[0].inputs;
  await type(page, first);
  const saved = await page.textContent("h1");
  await page.click("#save");
  for (const line of rest) await type(page, line);
  await page.click("#save");
  assert.match(await page.textContent("#note"), /^Not saved/);
  await page.click("#load");
  assert.equal(await page.textContent("h1"), saved);
});

test("extwee reads an exported story", () => {
  run("convert", FERRY, "-o", "ferry.twee");
  const story = parseTwee(readFileSync(`${folder}/ferry.twee`, "utf8"));
  assert.equal(story.size(), scenes.length);
  assert.equal(story.start, scenes[0].title);
  assert.match(story.IFID, /^[0-9A-F]{8}-[0-9A-F]{4}-4[0-9A-F]{3}-8[0-9A-F]{3}-[0-9A-F]{12}$/);
  const targets = story.passages.flatMap(({ text }) => [...text.matchAll(/->(.*?)\]\]/g)]);
  assert.equal(targets.length, scenes.flatMap(({ actions }) => actions.flatMap(({ password }) => (password ? [1, 2] : [1]))).length);
  for (const [, name] of targets) assert.ok(story.getPassageByName(name), name);
});

test("a double tap makes one choice, Back undoes it, and keys reach the tenth choice", async () => {
  const scene = (tag, ...actions) => ({ tag, title: `Scene ${tag}`, description: "", gameOver: !actions.length, actions });
  const many = Array.from({ length: 12 }, (_, index) => ({ prompt: "On", result: index === 11 ? 2 : 1 }));
  const locked = { prompt: "Knock", result: 3, password: { value: "it's me", fail: 0 } };
  writeFileSync(`${folder}/taps.json`, JSON.stringify([scene(0, ...many), scene(1, { prompt: "On", result: 3 }), scene(2, locked), scene(3)]));
  const page = await published("taps.json", "taps.html");
  const shows = (tag) => page.getByRole("heading", { name: `Scene ${tag}` }).waitFor();
  await page.getByRole("button", { name: "On" }).first().dblclick();
  await shows(1);
  await page.goBack();
  await shows(0);
  for (const line of ["1", "2", "1", "It’s me"]) await type(page, line);
  await shows(3);
});
