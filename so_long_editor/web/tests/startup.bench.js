// The time from asking for the page to its first verdict, each time in a new profile.

import { launch, says, serve } from "./browser.js";

const [site, browser, times] = [await serve(), await launch(), []];
for (let run = 0; run < 7; run++) {
  const page = await browser.newPage();
  const start = performance.now();
  await page.goto(site, { waitUntil: "commit" });
  await says(page, /^Valid$/);
  times.push(Math.round(performance.now() - start));
  await page.close();
}
await browser.close();
console.log(`ready to paint in ${times.toSorted((a, b) => a - b)[3]} ms, the median of ${times.join(", ")}; the target is 2000`);
