// The page, as the program serves it, in a real browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { holdBack, open, shows } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1280, height: 800 } };
/** Its one shortest solution slides 4 left, 5 up and 8 left. */
const THREE = "start=123.46758&goal=last";

const tile = (page, board, number) => page.locator(`${board} [aria-label^="Tile ${number},"]`);

async function openAt(t, query, distance, options) {
  const page = await open(t, query, options);
  await shows(page, "#distance", distance);
  return page;
}

test("a link gives its puzzle's distance", async (t) => {
  for (const [query, distance] of [
    ["", "19"],
    ["start=13524678.&goal=46758123.", "22"],
    ["start=13524678.&goal=46758123.&metric=mtm", "16"],
    ["start=8672543.1&goal=last", "31"],
    ["start=123405&goal=last&shape=2x3", "1"],
    ["start=0+5+3+2+1/9+4+8+7+6&goal=last", "55"],
    ["goal=spiral", "0"],
  ]) {
    await t.test(`?${query}`, (t) => openAt(t, query, distance));
  }
});

test("a link's missing goal is not guessed", async (t) => {
  const page = await openAt(t, "start=102345678", "?");
  await page.click("#names [value=first]");
  await shows(page, "#distance", "1");
});

test("typed boards are read in any notation, and the URL keeps them", async (t) => {
  const page = await openAt(t, THREE, "3");
  await page.fill("#start", "8 6 7\n2 5 4\n3 _ 1");
  await shows(page, "#distance", "31");
  await page.fill("#start", "[[1,3,5],[2,4,6],[7,8,null]]");
  await page.fill("#goal", "46758123.");
  await shows(page, "#distance", "22");
  assert.equal(new URL(page.url()).search, "?start=1+3+5/2+4+6/7+8+0&goal=4+6+7/5+8+1/2+3+0");
  await page.reload();
  await shows(page, "#distance", "22");
});

test("a grid that passes for another shape half-way keeps its goal", async (t) => {
  const page = await openAt(t, "start=13524678.&goal=46758123.", "22");
  await page.fill("#start", "1 2 3\n4 0 5");
  await shows(page, "#distance", "1");
  assert.equal(await page.inputValue("#shape"), "2x3");
  await page.fill("#start", "1 2 3\n4 0 5\n6 7 8");
  await shows(page, "#position", /Row 3: 6, 7, 8/);
  assert.equal(await page.inputValue("#goal"), "4 6 7/5 8 1/2 3 0");
});

test("two picked cells swap", async (t) => {
  const page = await openAt(t, "start=12345678.&goal=last", "0");
  await tile(page, "#start-editor", 8).click();
  await page.locator("#start-editor .blank").press("Enter");
  await shows(page, "#distance", "1");
  assert.equal(await page.inputValue("#start"), "1 2 3/4 5 6/7 0 8");
});

test("a solution can be stepped through and played", async (t) => {
  const page = await openAt(t, THREE, "3");
  assert.deepEqual(await page.locator("#moves button").allTextContents(), ["4", "5", "8"]);
  for (const [control, left] of [
    ["#forward", "2"],
    ["#finish", "0"],
    ["#back", "1"],
    ["#moves li:first-child button", "2"],
    ["#rewind", "3"],
    ["#play", "0"],
  ]) {
    await page.click(control);
    await shows(page, "#left", left);
  }
  await shows(page, "#advice", "Solved in 3 moves: the fewest possible.");
  await shows(page, "#position", "Row 1: 1, 2, 3. Row 2: 4, 5, 6. Row 3: 7, 8, blank.");
  await shows(page, "#play", "Play");
});

test("moves left and the hint follow the keys and the mouse", async (t) => {
  const page = await openAt(t, THREE, "3");
  await page.click("#hint");
  await shows(page, "#advice", "Slide 4 left.");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#played", "0");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#left", "4");
  await shows(page, "#wasted", "2");
  await shows(page, "#coach", "1 went down. 4 moves to go. Slide 1 up.");
  await shows(page, "#board .hinted", "1");
  for (const number of [1, 4, 5, 8]) await tile(page, "#board", number).click();
  await shows(page, "#advice", /^Solved in 5 moves\./);
});

test("a finger taps and flicks tiles", async (t) => {
  const page = await openAt(t, THREE, "3", PHONE);
  await tile(page, "#board", 4).tap();
  await shows(page, "#left", "2");
  const box = await tile(page, "#board", 5).boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  await touch("touchMove", { x, y: y - 60 });
  await touch("touchEnd");
  await shows(page, "#left", "1");
});

test("a push of two tiles is two moves, or one by the other metric", async (t) => {
  const page = await openAt(t, "start=123456.78&goal=last", "2");
  await tile(page, "#board", 8).click();
  await shows(page, "#advice", /^Solved in 2 moves:/);
  await page.selectOption("#metric", "mtm");
  await shows(page, "#distance", "1");
  await tile(page, "#board", 8).click();
  await shows(page, "#advice", /^Solved in 1 move:/);
});

test("a new puzzle has the exact distance, in any shape", async (t) => {
  const page = await openAt(t, THREE, "3");
  const deal = async (distance) => {
    await page.fill("#difficulty", distance);
    await page.getByRole("button", { name: "New puzzle" }).click();
  };
  await deal("27");
  await shows(page, "#distance", "27");
  await deal("32");
  await shows(page, "#problem", /the maximum is 31/);
  await page.selectOption("#shape", "4x2");
  await shows(page, "#position", /Row 4/);
  await deal("36");
  await shows(page, "#distance", "36");
  await page.selectOption("#shape", "3x4");
  await shows(page, "#problem", /no 3x4 stm table/);
  assert.equal(await page.inputValue("#shape"), "4x2");
});

test("an unsolvable pair is explained, with cures", async (t) => {
  const page = await openAt(t, "start=12345687.&goal=last", "Unsolvable");
  await shows(page, "#detail", /1 swap away \(odd\).* 0 steps away \(even\)/);
  await page.getByRole("button", { name: "Aim for spiral: 8 moves" }).click();
  await shows(page, "#distance", "8");
  await page.fill("#goal", "last");
  await page.getByRole("button", { name: "Swap tiles 7 and 8" }).click();
  await shows(page, "#distance", "0");
});

test("typed and linked markup stays text", async (t) => {
  const markup = "<img src=x id=bad>";
  const page = await openAt(t, `start=123.46758&goal=${encodeURIComponent(markup)}`, "?");
  await page.fill("#start", markup);
  for (const place of ["#start-error", "#goal-error", "#detail"]) {
    await shows(page, place, /<img src=x id=bad>/);
  }
  assert.equal(await page.inputValue("#goal"), markup);
  assert.equal(await page.locator("#bad").count(), 0);
});

for (const [late, part] of [
  ["reading", "board=8672543.1"],
  ["solution", "start=8 6 7/2 5 4/3 0 1"],
]) {
  test(`a late ${late} does not replace a newer one`, async (t) => {
    const page = await openAt(t, THREE, "3");
    const held = await holdBack(page, part);
    await page.fill("#start", "8672543.1");
    await held.asked();
    await page.fill("#start", "1234567.8");
    await shows(page, "#distance", "1");
    await held.release();
    assert.equal(await page.textContent("#distance"), "1");
    assert.equal(await page.textContent("#left"), "1");
    assert.match(page.url(), /start=1\+2\+3/);
  });
}

test("a failed request is shown, and can be tried again", async (t) => {
  const page = await openAt(t, THREE, "3");
  await page.route("**/v1/solve?*", (route) => route.abort(), { times: 1 });
  await page.click("#exchange");
  await shows(page, "#detail", "No answer: the server cannot be reached");
  await page.getByRole("button", { name: "Try again" }).click();
  await shows(page, "#distance", "3");
});

test("tiles slide, unless motion is to be reduced", async (t) => {
  const page = await openAt(t, THREE, "3");
  const slides = () =>
    tile(page, "#board", 4).evaluate((e) => getComputedStyle(e).transition.includes("translate"));
  assert.equal(await slides(), false);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await slides(), true);
});

for (const [device, options] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  for (const colorScheme of ["light", "dark"]) {
    test(`it fits a ${device} and passes axe in ${colorScheme}`, async (t) => {
      const page = await openAt(t, THREE, "3", { ...options, colorScheme });
      await page.evaluate(axe.source);
      const audit = async () => {
        const { width, faults } = await page.evaluate(async () => {
          await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
          const { violations } = await window.axe.run();
          const faults = violations.flatMap(({ id, nodes }) => nodes.map((n) => [id, n.html]));
          return { width: document.documentElement.scrollWidth, faults };
        });
        assert.deepEqual(faults, []);
        assert.equal(width, options.viewport.width);
      };
      await page.click("#hint");
      await page.keyboard.press("ArrowDown");
      await shows(page, "#left", "4");
      await audit();
      await page.fill("#start", "12345687.");
      await shows(page, "#offers", /spiral/);
      await audit();
    });
  }
}
