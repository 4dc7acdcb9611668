import assert from "node:assert/strict";
import { test } from "node:test";
import { press, says } from "./browser.js";
import { browser, click, copiedLink, open, openTheBorder, profile, site, titled, withFiles } from "./pages.js";

const LEVELS = {
  "one.ber": "111111\n1P0CE1\n111111\n",
  "two.ber": "11111\n1P001\n1C0E1\n11111\n",
  "so_long.toml": '[campaign]\ntitle = "Mine"\nlevels = [{ path = "one.ber", title = "Straight" }, "two.ber"]\n',
};
/** These are places on a screen of 390×720. */
const [FIRST_LEVEL, STAGE, PAUSE_OR_NEXT, PAD_DOWN, PAD_RIGHT] = [[200, 80], [195, 250], [248, 602], [92, 684], [148, 628]];
const WHOLE_CAMPAIGN = [520, 346];

const phone = () => browser.newContext({ viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

async function campaignLink(page) {
  await press(page, "Control+l");
  await says(page, "Mode: ");
  await click(page, WHOLE_CAMPAIGN);
  await says(page, "It has 2 levels");
  const link = await copiedLink(page);
  await press(page, "Escape");
  return link;
}

async function swipeRight(page) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: STAGE[0], y: STAGE[1] });
  await touch("touchMove", { x: STAGE[0] + 80, y: STAGE[1] });
  await touch("touchEnd");
}

test("a campaign is shared, and won by touch alone in another profile, which keeps its records", async () => {
  const link = await campaignLink(await withFiles(await profile(), LEVELS));
  assert.ok(link.startsWith(`${site}#v3.play.`), link);

  const game = await open(await phone(), `${link}),`, "Levels. Mine: 2 levels");
  await game.touchscreen.tap(...FIRST_LEVEL);
  await says(game, "1. Straight");
  await game.touchscreen.tap(...PAUSE_OR_NEXT);
  await says(game, "Paused");
  for (const moves of [1, 2, 3]) {
    await swipeRight(game);
    await says(game, `Moves ${moves}`);
  }
  await game.touchscreen.tap(...PAUSE_OR_NEXT);
  await says(game, "2. two");
  assert.doesNotMatch(await game.locator("#status").textContent(), /Paused/);
  for (const [moves, arrow] of [PAD_DOWN, PAD_RIGHT, PAD_RIGHT].entries()) {
    await game.touchscreen.tap(...arrow);
    await says(game, `Moves ${moves + 1}`);
  }
  await game.touchscreen.tap(...PAUSE_OR_NEXT);
  await says(game, "All levels won!");
  await game.reload();
  await says(game, "Levels. Mine");
  await game.touchscreen.tap(...FIRST_LEVEL);
  await says(game, "Best 3");
});

test("a link plays what it holds, and leaves the address once its map is edited", async () => {
  const context = await profile();
  const page = await open(context);
  await press(page, "Control+l");
  const link = await copiedLink(page);
  const reader = await open(context, link);
  await openTheBorder(reader);
  await reader.waitForURL(site);
  await open(context, link.replace(".edit.", ".play."), "Moves 0");
});

test("a link that the browser does not copy is shown, and a worker that fails says so", async () => {
  const context = await profile();
  await context.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await context.route("**/worker.js", (route) => route.abort());
  const page = await open(context);
  await press(page, "Control+F5");
  await says(page, "The solver could not run");
  await press(page, "Enter", "Control+l");
  await says(page, "did not copy");
  assert.match(await page.getByLabel("The link").inputValue(), /#v1\.edit\./);
});

test("a friend's map of the same name stays out of the campaign, and Escape leads to one's own tabs", async () => {
  const friend = await withFiles(await profile(), { "one.ber": "1111111\n1P00CE1\n1111111\n" });
  await press(friend, "Control+l");
  const friendsLink = await copiedLink(friend);
  await friend.close();

  const page = await withFiles(await profile(), LEVELS);
  const before = await campaignLink(page);
  await page.goto("about:blank");
  await page.goto(friendsLink.replace(".edit.", ".play."));
  await says(page, "Moves 0");
  await press(page, "Escape");
  await titled(page, "one.ber");
  assert.equal(await campaignLink(page), before);
  await press(page, "Alt+PageUp");
  await titled(page, "two.ber");

  await page.goto(before);
  await says(page, "Levels. Mine");
  await press(page, "Escape");
  await titled(page, "Straight.ber");
  await says(page, /^Valid/);
});
