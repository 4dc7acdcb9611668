// Fingers that overlap, on small screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { press, says } from "./browser.js";
import { browser, open, site, titled } from "./pages.js";

const FIELD = `${"1".repeat(40)}\n1P${"0".repeat(37)}1\n1${"0".repeat(36)}CE1\n${"1".repeat(40)}\n`;
/** Places on a screen of 390×720, and of 320×568. */
const WIDE = { down: [92, 684], right: [148, 628], back: [248, 654], sprint: [340, 654], play: [185, 12] };
const NARROW = { right: [170, 476] };

async function game(width, height, mode, opening = "play") {
  const context = await browser.newContext({ viewport: { width, height }, hasTouch: true, isMobile: true });
  const data = deflateSync(`${JSON.stringify({ name: "a.ber", rules: "", mode, seed: 0 })}\n${FIELD}`).toString("base64url");
  const page = await open(context, `${site}#v1.${opening}.${data}`, /^(Moves 0|Valid)/);
  const session = await context.newCDPSession(page);
  // A start lists all fingers that are down, and an end the one that is lifted.
  const touch = (type, fingers) => {
    const touchPoints = Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  return { page, touch };
}

const moves = async (page) => Number(/Moves (\d+)/.exec(await page.locator("#status").textContent())[1]);

test("a second finger makes one move, and a held arrow repeats", async () => {
  const { page, touch } = await game(390, 720, "turn-based");
  await touch("touchStart", { 1: WIDE.down });
  await says(page, "Moves 1");
  // Sent together, so that the tap is over before it could repeat.
  await Promise.all([touch("touchStart", { 1: WIDE.down, 2: WIDE.right }), touch("touchEnd", { 2: WIDE.right })]);
  await touch("touchEnd", {});
  await press(page, "Shift", "Shift");
  assert.equal(await moves(page), 2);

  await touch("touchStart", { 1: WIDE.right });
  await says(page, /Moves ([6-9]|\d\d)/);
});

test("Sprint does not stop a held direction", async () => {
  const { page, touch } = await game(390, 720, "real-time");
  await touch("touchStart", { 1: WIDE.right });
  await says(page, /Moves [1-9]/);
  await touch("touchStart", { 1: WIDE.right, 2: WIDE.sprint });
  await touch("touchEnd", { 2: WIDE.sprint });
  await says(page, "Moves 37");
});

test("a tap on Back paints nothing", async () => {
  const { page } = await game(390, 720, "turn-based", "edit");
  // The map then fills the place of the button.
  await press(page, ...Array(9).fill("Control+Equal"));
  await page.touchscreen.tap(...WIDE.play);
  await says(page, "Moves 0");
  await page.touchscreen.tap(...WIDE.back);
  await says(page, /^Valid/);
  await press(page, "Shift", "Shift");
  await titled(page, "a.ber");
});

test("at 320 pixels, no button covers the right arrow", async () => {
  const { page } = await game(320, 568, "turn-based");
  await page.touchscreen.tap(...NARROW.right);
  await says(page, "Moves 1");
});
