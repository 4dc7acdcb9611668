// The page's main jobs, and a published story, in Firefox or in WebKit. `.ci/platforms` runs this.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { checkout, program, serve } from "./browser.js";

const ENGINES = {
  firefox: ["geckodriver", { browserName: "firefox", "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr" } }],
  webkit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};
const [command, capabilities] = ENGINES[process.env.ENGINE];
const port = await findFreePort();
const server = spawn(command, [`--port=${port}`], { stdio: "ignore" });
await until("the driver listens", () => fetch(`http://127.0.0.1:${port}/status`));
const driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
const site = await serve();
await driver.manage().window().setRect({ width: 1280, height: 800 });
after(() => driver.quit().finally(() => server.kill()));

async function until(what, holds) {
  for (let tries = 0; tries < 450; tries += 1) {
    if (await holds().catch(() => false)) return;
    await sleep(200);
  }
  assert.fail(`it never happened that ${what}`);
}

const text = (id) => driver.executeScript("return document.getElementById(arguments[0]).textContent", id);
const says = (pattern) => until(`the page says ${pattern}`, async () => pattern.test(await text("status")));
const titled = (name) => until(`${name} is shown`, async () => (await driver.getTitle()).startsWith(`so_long - ${name}`));
const storedKeys = () => driver.executeScript("return Object.keys(localStorage)");

/** Presses each key. An array is a chord. */
async function press(...keys) {
  for (const key of keys) {
    const chord = [key].flat();
    const actions = driver.actions();
    for (const part of chord) actions.keyDown(part);
    for (const part of chord.toReversed()) actions.pause(60).keyUp(part);
    await actions.perform();
    await sleep(300);
  }
}

function drop(files) {
  return driver.executeScript((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, contents] of Object.entries(files)) dataTransfer.items.add(new File([contents], name));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

test("a dropped map is painted, mended, and still there after a reload", async () => {
  await driver.get(site);
  await says(/^Valid/);
  await drop({ "room.ber": "1111111\n1P0C0E1\n1000001\n1111111\n" });
  await titled("room.ber");
  await press("0", Key.ARROW_UP, Key.SPACE);
  await says(/Invalid: 1 error/);
  await press(Key.F9);
  await says(/^Valid/);
  await press([Key.CONTROL, "s"]);
  await until("the map is stored", async () => (await storedKeys()).some((key) => key.endsWith("/room.ber")));
  await driver.navigate().refresh();
  await titled("room.ber");
});

test("a second tab leaves the first one's unsaved work alone, and a reload brings it back", async () => {
  await press("0", Key.ARROW_UP, Key.SPACE);
  await says(/Invalid: 1 error/);
  const work = async () => (await storedKeys()).filter((key) => key.includes("/recovery/"));
  await until("the work is stored", async () => (await work()).length > 0);
  const [first, before] = [await driver.getWindowHandle(), await work()];
  await driver.switchTo().newWindow("window");
  await driver.get(site);
  await says(/^Valid/);
  assert.deepEqual(await work(), before);
  assert.ok((await driver.executeScript("return navigator.locks.query().then(({ held }) => held.length)")) >= 2);
  await driver.close();
  await driver.switchTo().window(first);
  await driver.navigate().refresh();
  await says(/Invalid: 1 error/);
  await press([Key.CONTROL, "z"], Key.F9);
  await says(/^Valid/);
});

test("a link is copied or shown, and its game is won", async () => {
  await driver.executeScript(() => {
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (link) => write((window.link = link)).then(() => (window.isCopied = true));
  });
  await press([Key.CONTROL, "l"]);
  await until("the link is made", () => driver.executeScript("return window.link"));
  await sleep(1000);
  const isCopied = () => driver.executeScript("return Boolean(window.isCopied)");
  const hasBar = () => driver.findElement(By.id("warning")).isDisplayed();
  assert.equal(await hasBar(), !(await isCopied()));
  // The Copy button is drawn on the canvas, at this distance from its middle.
  const button = { origin: await driver.findElement(By.id("editor")), x: -199, y: 29 };
  await driver.executeScript("window.isCopied = false");
  await driver.actions().move(button).pause(500).press().pause(100).release().perform();
  await until("the button copies the link, and no bar is left", async () => (await isCopied()) && !(await hasBar()));
  const link = await driver.executeScript("return window.link");
  await driver.switchTo().newWindow("window");
  await driver.get(link.replace(".edit.", ".play."));
  await says(/moves/i);
  await press(..."dddd");
  await says(/you win|won/i);
});

test("a published story is read to its end, with a reload on the way", async () => {
  const story = `${checkout}stories/lamplighter.story.json`;
  const file = `${mkdtempSync(`${tmpdir()}/so_long`)}/story.html`;
  execFileSync(program, ["convert", story, "-o", file]);
  const host = createServer((_, response) => response.setHeader("content-type", "text/html").end(readFileSync(file)));
  await new Promise((resolve) => host.unref().listen(0, "127.0.0.1", resolve));
  await driver.get(`http://127.0.0.1:${host.address().port}/`);
  const { endings } = JSON.parse(execFileSync(program, ["solve", story, "--format", "json"]));
  for (const [step, input] of endings[0].inputs.entries()) {
    if (step === 6) await driver.navigate().refresh();
    if (/^\d$/.test(input)) await press(input);
    else await driver.findElement(By.id("answer")).sendKeys(input, Key.ENTER);
  }
  assert.equal(await text("title"), "Light");
  await driver.navigate().back();
  await until("Back undoes a choice", async () => (await text("title")) === "The Tower Door");
});
