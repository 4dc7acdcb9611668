import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { parseTwee } from "extwee";
import { createServer } from "node:http";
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
  await page.evaluate(() => (localStorage.clear(), history.replaceState(null, "")));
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

/** Returns a story whose scenes all have a way to its ending, so that it can be published. */
function randomStory(seed) {
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const number = (depth) => (depth ? `(${number(depth - 1)} ${pick(["+", "-", "*"])} ${number(depth - 1)})` : pick(["n", "-n", "m", "0", "3", "70000"]));
  const atom = (maybe) => pick(["f", "visited(1)", "visited(2)", "s == 'it''s'", `${number(1)} ${pick(["<", "<=", ">", ">=", "==", "!="])} ${number(0)}`, maybe ? "maybe" : "true"]);
  const truth = (maybe) => pick([atom(maybe), `not ${atom(maybe)}`, `(${atom(maybe)}) ${pick(["and", "or", "==", "!="])} (${atom(maybe)})`]);
  const set = () => pick([{ n: pick(["m", "-n", 2]), m: pick(["n", 1]) }, { f: truth(), s: pick(["'it''s'", "'<b>'"]) }, [{ if: truth(), set: { big: `big * 70000 + ${number(2)}` } }, { set: { f: "not f" } }]]);
  const scenes = [0, 1, 2, 3].map((tag) => ({
    tag, title: `Scene ${tag} {n}`, gameOver: false, set: set(),
    leadsOn: tag === 3 ? [{ if: truth(), result: 1 }] : [],
    description: ["{n} {m} {f} {s} {big} {{n}} {x}", { if: truth(true), text: "Line" }, [{ if: truth(true), text: "A" }, { if: truth(true), text: "B" }]],
    actions: [
      ...[0, 1, 2].map((index) => ({ prompt: `Go ${index} {m}`, result: pick([0, 1, 2, 3]), if: truth(true), set: set() })),
      { prompt: "Wait", result: pick([0, 1, 2, 3]) },
      { prompt: "Stop", result: 4 },
    ],
  }));
  scenes[0].variables = { n: 1, m: 0, big: 1, f: false, s: "" };
  return { scenes: [...scenes, { tag: 4, title: "End", description: "", gameOver: true, actions: [] }], pick };
}

test("the page and the terminal agree on random stories", async () => {
  const squeezed = (text) => text.replace(/\s+/g, " ").trim();
  for (let seed = 1; seed <= 12; seed += 1) {
    const { scenes, pick } = randomStory(seed * 7919);
    writeFileSync(`${folder}/random.json`, JSON.stringify(scenes));
    const page = await published("random.json", `random${seed}.html`);
    const [inputs, screens] = [[], []];
    for (let step = 0; step < 20; step += 1) {
      const prompts = await page.locator("li").allTextContents();
      screens.push(await page.textContent("h1"), await page.textContent("#description"), ...prompts.map((prompt, index) => `${index + 1}. ${prompt}`), "0. Menu >");
      inputs.push(pick([...prompts.keys()].slice(1)));
      if (step < 19) await type(page, `${inputs.at(-1)}`);
      if (step === 9) await page.reload();
    }
    const printed = execFileSync(program, ["play", "random.json"], { encoding: "utf8", cwd: folder, stdio: "pipe", input: `${inputs.slice(0, -1).join("\n")}\n` });
    assert.equal(squeezed(printed), squeezed(screens.join(" ")), `seed ${seed}`);
    await page.close();
  }
});

test("a place outlasts edits, and each tab keeps its own", async () => {
  const publish = (title, names) => {
    const passages = names.map((name) => `:: ${name}\nHere is ${name}. [[End]]\n`).join("");
    writeFileSync(`${folder}/edited.twee`, `:: StoryTitle\n${title}\n:: Start\n${names.map((name) => `[[${name}]]`).join("")}\n${passages}:: End\nBye.\n`);
    run("convert", "edited.twee", "-o", "edited.json", "--force");
    run("convert", "edited.json", "-o", "edited.html", "--force");
  };
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(`${folder}/edited.html`)));
  await new Promise((resolve) => server.unref().listen(0, "127.0.0.1", resolve));
  const context = await browser.newContext();
  const open = async (name) => {
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/story/${name}`);
    return page;
  };
  const seen = async (page) => [await page.textContent("h1"), await page.textContent("#note")];
  publish("First title", ["A", "B", "C"]);
  const [first, second] = [await open(""), await open("index.html")];
  await type(first, "1");
  await type(second, "2");
  await second.click("#save");
  await first.reload();
  assert.deepEqual(await seen(first), ["A", "You are where you left off."]);
  publish("Second title", ["B", "C"]);
  await first.reload();
  assert.deepEqual(await seen(first), ["Start", "The story has changed, and your scene is no longer in it. It starts again."]);
  await first.click("#load");
  assert.deepEqual(await seen(first), ["B", "Loaded."]);
  await type(first, "1");
  await first.reload();
  assert.equal(await first.textContent("h1"), "End");
  assert.equal(await (await open("")).textContent("h1"), "Start");
});

test("a wrong password is told, Back closes its prompt, and a first digit can be cancelled", async () => {
  const locked = { prompt: "Knock", result: 1, password: { value: 'say "hi"', fail: 0 } };
  const actions = [...Array(11).fill({ prompt: "Wait", result: 0 })].with(1, locked);
  writeFileSync(`${folder}/door.json`, JSON.stringify([{ tag: 0, title: "Door", description: "", gameOver: false, actions }, { tag: 1, title: "In", description: "", gameOver: true, actions: [] }]));
  const page = await published("door.json", "door.html");
  await type(page, "1");
  assert.match(await page.textContent("#note"), /^1…/);
  await page.keyboard.press("Escape");
  await type(page, "2");
  assert.ok(await page.isVisible("#lock"));
  await page.goBack();
  await page.locator("#actions").waitFor();
  for (const line of ["2", "no"]) await type(page, line);
  assert.equal(await page.textContent("#note"), "That is not the password.");
  for (const line of ["2", "Say “hi”"]) await type(page, line);
  assert.equal(await page.textContent("h1"), "In");
});
