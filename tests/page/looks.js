// Layout, motion and accessibility.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  backEnds,
  DESKTOP,
  FIFTY_ONE,
  onBoth,
  openOn,
  PHONE,
  reversed,
  shows,
  THREE,
  tile,
} from "./harness.js";

async function assertInView(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  assert(y >= 0 && y + height <= page.viewportSize().height, `${selector} is at ${y}`);
}

onBoth("on a phone, messages are in view and the boards stay still", async (open) => {
  const page = await open(THREE, "3", PHONE);
  const place = (selector) => page.locator(selector).boundingBox();
  const board = await place("#board");
  await assertInView(page, "#enter");
  for (const number of [4, 5, 8]) await tile(page, "#board", number).tap();
  await shows(page, "#advice", /^Solved/);
  await assertInView(page, "#advice");
  assert.deepEqual(await place("#board"), board);

  await page.locator("#start").scrollIntoViewIfNeeded();
  const [editor, scrolled] = [await place("#start-board"), await place("#board")];
  await page.fill("#start", "213.46758");
  await shows(page, "#offers [value=spiral]", /moves/);
  assert.deepEqual([await place("#start-board"), await place("#board")], [editor, scrolled]);
  await shows(page, "#echo", /Unsolvable/);
  await assertInView(page, "#echo");

  await page.fill("#difficulty", "40");
  await page.locator("#deal button").evaluate((button) => button.scrollIntoView(false));
  await page.tap("#deal button");
  await shows(page, "#problem", /maximum is 31/);
  await assertInView(page, "#problem");
  await page.fill("#difficulty", "20");
  await page.tap("#deal button");
  await shows(page, "#distance", "20");
  await assertInView(page, "#board");
});

/** The pairs of controls and texts on the first screen that cover each other. */
function overlaps() {
  const boxes = [];
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".unseen, #moves, select");
  for (const element of document.querySelectorAll("button:not(.tile), select, .board")) {
    if (isShown(element)) boxes.push([element, element.getBoundingClientRect()]);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const range = new Range();
    range.selectNode(text);
    if (isShown(text.parentElement))
      boxes.push(...[...range.getClientRects()].map((box) => [text.parentElement, box]));
  }
  // The box of a large type is taller than its letters.
  const cross = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 3;
  return boxes.flatMap(([a, first], at) =>
    boxes
      .slice(at + 1)
      .filter(([b, second]) => !a.contains(b) && !b.contains(a) && cross(first, second))
      .map(([b]) => `${a.id || a.textContent} and ${b.id || b.textContent}`),
  );
}

for (const height of [667, 560]) {
  onBoth(`on a phone ${height} high, the board and its controls fit one screen`, async (open) => {
    const page = await open(THREE, "3", { ...PHONE, viewport: { width: 375, height } });
    const check = async (...selectors) => {
      await page.evaluate(() => scrollTo(0, 0));
      assert.deepEqual(await page.evaluate(overlaps), []);
      for (const selector of selectors) await assertInView(page, selector);
    };
    for (const query of [FIFTY_ONE, `start=${reversed(100)}&goal=first`, "goal=last&shape=10x2"]) {
      await page.goto(new URL(`?${query}`, page.url()).href);
      await shows(page, "#distance", /^\d/);
      await page.tap("#next-row", { force: true });
      await check("#board", "#advice", "#left", "#play", "#hint", "#next-row");
      await page.tap("#enter");
      await check("#size", "#cells", "#entry-goal", "#done");
      await page.tap("#done");
    }
    for (const [start, headline] of [
      ["12345687.", "Unsolvable"],
      ["1 2 3/4 0 5", "?"],
    ]) {
      await page.goto(new URL(`?start=${start}&goal=123/456/780`, page.url()).href);
      await shows(page, "#distance", headline);
      await check("#board");
      await page.tap("#enter");
      await check("#cells", "#done");
    }
  });
}

test("tiles slide, unless motion is to be reduced", async (t) => {
  const page = await openOn(t, backEnds.server, THREE, "3");
  const slides = (number) =>
    tile(page, "#board", number).evaluate((element) => {
      element.click();
      return element.getAnimations().length > 0;
    });
  assert.equal(await slides(4), false);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await slides(5), true);
});

for (const [device, options] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`it fits a ${device} and passes axe, light and dark`, async (t) => {
    const page = await openOn(t, backEnds.server, THREE, "3", options);
    await page.evaluate(axe.source);
    const audit = async () => {
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const found = await page.evaluate(async () => {
          await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
          const { violations } = await window.axe.run();
          const faults = violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html]));
          return { faults, width: document.documentElement.scrollWidth };
        });
        assert.deepEqual(found, { faults: [], width: options.viewport.width });
      }
    };
    await page.click("#hint");
    await page.keyboard.press("ArrowDown");
    await shows(page, "#left", "4");
    await audit();
    await page.click("#next-row");
    await shows(page, "#wasted", "0");
    await audit();
    await page.fill("#start", "12345687.");
    await shows(page, "#offers [value=spiral]", /moves/);
    await audit();
    await page.click("#enter");
    await page.click("#clear");
    await page.keyboard.type("1 1 0");
    await audit();
    await page.selectOption("#size", "10x10");
    await audit();
    await page.fill("#difficulty", "");
    await page.keyboard.press("Enter");
    await shows(page, "#distance", / to /);
    await page.click("#search");
    await audit();
  });
}
