// The main path in Firefox, which Playwright cannot drive as it is shipped.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { backEnds, PATIENCE_MS } from "./harness.js";
import { findProgram } from "./tools.js";

async function mainPath(page, url) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);
  // Not `waitForFunction`, which the page's policy forbids.
  const shows = async (selector, text) => {
    const deadline = Date.now() + PATIENCE_MS;
    const read = () => page.$eval(selector, (element) => element.textContent);
    while ((await read()) !== text && Date.now() < deadline) await page.waitForSelector(selector);
    assert.equal(await read(), text);
  };

  await page.goto(new URL("?start=13524678.&goal=last", url).href);
  await shows("#goal-board", "12345678");
  await page.click("#enter");
  await page.click("#clear");
  for (const cell of [0, 1, 2]) await page.click(`#cells [data-cell="${cell}"]`);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type(".46758");
  await shows("#distance", "3");
  await page.click("#done");
  await page.keyboard.press("h");
  await page.keyboard.press("ArrowDown");
  await page.reload();
  await shows("#advice", "Slide 1 up.");
  for (const tile of [1, 4, 5, 8]) await page.click(`#board [value="${tile}"]`);
  await shows("#advice", "Solved in 5 moves. Try for fewer?");
  await page.click("#copy-moves");
  await shows("#notice", "Copied 3 moves.");
  await page.type("#difficulty", "12");
  await page.select("#shape", "4x4");
  await page.click("#deal button");
  await shows("#distance", "12");
  await page.click("#next-row");
  await shows("#wasted", "0");
  await page.click("#finish");
  await shows("#left", "0");
  assert.deepEqual(faults, []);
}

test("in Firefox, a board is entered, solved with hints, copied, and changed for a 4x4", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
    timeout: 2 * PATIENCE_MS,
    defaultViewport: { width: 1280, height: 900 },
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
  });
  t.after(() => browser.close());
  for (const [name, { url }] of Object.entries(backEnds)) {
    await t.test(name, async () => mainPath(await browser.newPage(), url));
  }
});
