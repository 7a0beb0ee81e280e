// Playing by hand, and stepping through a solution.

import assert from "node:assert/strict";
import {
  arrows,
  chips,
  DESKTOP,
  FIFTY_ONE,
  onBoth,
  PHONE,
  press,
  shows,
  THREE,
  TWENTY_TWO,
  tile,
} from "./harness.js";

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function swipeUp(page, number) {
  const { x, y } = await centre(tile(page, "#board", number));
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (const up of [30, 60, 90, 120]) await touch("touchMove", { x, y: y - up });
  await touch("touchEnd");
}

onBoth("stepping says the last move and the next, and its end is not praised", async (open) => {
  const page = await open(THREE, "3");
  assert.deepEqual(await chips(page), ["4", "5", "8"]);
  for (const [control, left, advice] of [
    ["#forward", "2", "Move 1: slide 4 left. Next: slide 5 up."],
    ["#finish", "0", "Move 3: slide 8 left. That is the goal. Now try it without help."],
    ["#back", "1", "Move 2: slide 5 up. Next: slide 8 left."],
    ["#moves li:first-child button", "2", "Move 1: slide 4 left. Next: slide 5 up."],
    ["#rewind", "3", "Next: slide 4 left."],
  ]) {
    await page.click(control);
    await shows(page, "#left", left);
    await shows(page, "#advice", advice);
  }
  await arrows(page, "Left Up Left");
  await shows(page, "#advice", "Solved in 3 moves: the fewest possible.");
  await shows(page, "#position", "Row 1: 1, 2, 3. Row 2: 4, 5, 6. Row 3: 7, 8, blank.");
});

onBoth("a solution plays at the chosen pace", async (open) => {
  const page = await open(THREE, "3", DESKTOP);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.selectOption("#pace", "slow");
  await page.evaluate(() => document.querySelector("#play").click());
  const seen = [];
  for (let turn = 0; turn < 4; turn++) {
    await page.clock.runFor(2000);
    seen.push(`${await page.textContent("#played")} ${await page.textContent("#play")}`);
  }
  assert.deepEqual(seen, ["1 Pause", "2 Pause", "3 Play", "3 Play"]);
});

onBoth("moves left and the hint follow the keys and the mouse", async (open) => {
  const page = await open(THREE, "3");
  await page.click("#hint");
  await shows(page, "#advice", "Slide 4 left.");
  await arrows(page, "Right");
  await shows(page, "#played", "0");
  await arrows(page, "Down");
  await shows(page, "#left", "4");
  await shows(page, "#wasted", "2");
  await shows(page, "#coach", "1 went down. 4 moves to go. Slide 1 up.");
  await shows(page, "#board .hinted", "1");
  for (const number of [1, 4, 5, 8]) await tile(page, "#board", number).click();
  await shows(page, "#advice", "Solved in 5 moves. Try for fewer?");
});

onBoth("the player's moves outlast a step back", async (open) => {
  const page = await open(THREE, "3");
  await arrows(page, "Down Left Left Up Up Right");
  await page.click("#moves li:nth-child(2) button");
  await page.click("#forward");
  await shows(page, "#position", "Row 1: 2, 3, blank. Row 2: 1, 4, 6. Row 3: 7, 5, 8.");
  assert.match((await chips(page)).join(""), /^123685/);
  await page.click("#restart");
  assert.deepEqual(await chips(page), ["4", "5", "8"]);
});

onBoth("an undone mistake is offered as a redo, and not as the next move", async (open) => {
  const page = await open(TWENTY_TWO, "22");
  await tile(page, "#board", 6).click();
  await shows(page, "#wasted", "2");
  await press(page, ["Control+z"]);
  await shows(page, "#advice", "Redo: slide 6 down.");
  await press(page, ["h"]);
  await shows(page, "#advice", "Slide 8 right.");
});

for (const control of ["#play", "#finish"]) {
  onBoth(`${control} does not replay mistakes that were undone`, async (open) => {
    const page = await open(THREE, "3");
    await page.selectOption("#pace", "fast");
    await press(page, ["ArrowDown", "ArrowLeft", "u", "u"]);
    await page.click(control);
    await shows(page, "#advice", /^Move 3: .* That is the goal/);
    assert.deepEqual(await chips(page), ["4", "5", "8"]);
  });
}

onBoth("the arrow keys move no tile while the moves are being read", async (open) => {
  const page = await open(FIFTY_ONE, "51", PHONE);
  await page.click("#moves li:first-child button");
  await arrows(page, "Up Down");
  await page.click("#all-moves");
  await arrows(page, "Up Down");
  // The list is in view, and the board is not.
  await page.evaluate(() => document.activeElement.blur());
  await arrows(page, "Up Down");
  await shows(page, "#played", "1");
  await page.focus("#board");
  await arrows(page, "Up");
  await shows(page, "#played", "2");
});

onBoth("each wasted move of a push is marked", async (open) => {
  const page = await open(TWENTY_TWO, "22");
  await tile(page, "#board", 5).click();
  await shows(page, "#wasted", "4");
  await page.waitForSelector("#moves li:nth-child(2) .wasted");
  assert.deepEqual(await page.locator("#moves .wasted").allTextContents(), ["6", "5"]);
});

onBoth("the coming moves can be hidden", async (open) => {
  const page = await open(THREE, "3");
  await page.check("#hide");
  await press(page, ["ArrowLeft", "ArrowUp", "u"]);
  assert.deepEqual(await chips(page), ["4"]);
  assert.doesNotMatch(await page.innerText("main"), /5 up|8 left/);
  await page.click("#all-moves");
  assert.match(await page.innerText("#steps"), /8 left/);
});

onBoth("a push that is under way wastes nothing, and the hint finishes it", async (open) => {
  const page = await open("start=.23165487&goal=last&metric=mtm", /^\d+$/);
  await page.click("#hint");
  await arrows(page, "Left");
  await shows(page, "#wasted", "0");
  await shows(page, "#advice", "Slide 3 left.");
});

onBoth("Play goes on to the goal from the middle of a push", async (open) => {
  const page = await open("start=456.13278&goal=last&metric=mtm", /^\d+$/);
  await page.selectOption("#pace", "fast");
  await arrows(page, "Left");
  await page.click("#play");
  await shows(page, "#advice", /That is the goal/);
});

onBoth("one push is one move, however many keys it takes", async (open) => {
  const page = await open("start=1234.567&goal=1234567.&shape=2x4&metric=mtm", "1");
  await page.click("#hint");
  for (const advice of ["Push 5, 6 and 7 left.", "Push 6 and 7 left.", "Slide 7 left."]) {
    await shows(page, "#advice", advice);
    await shows(page, "#wasted", "0");
    await arrows(page, "Left");
    await shows(page, "#played", "1");
    await shows(page, "#left", "0");
    assert.deepEqual(await chips(page), ["7"]);
  }
  await shows(page, "#advice", "Solved in 1 move: the fewest possible.");
  await page.selectOption("#metric", "stm");
  await shows(page, "#distance", "3");
  await page.click("#restart");
  await tile(page, "#board", 7).click();
  await shows(page, "#advice", "Solved in 3 moves: the fewest possible.");
});

onBoth("a drag with the mouse or a pen is one slide", async (open) => {
  const page = await open(THREE, "3");
  const session = await page.context().newCDPSession(page);
  for (const [pointerType, number, right, down, played] of [
    ["mouse", 4, 40, 0, "0"],
    ["mouse", 4, -130, 0, "1"],
    ["pen", 5, 0, -40, "2"],
    ["pen", 8, -130, 0, "3"],
  ]) {
    const from = await centre(tile(page, "#board", number));
    for (const [type, share] of [
      ["Pressed", 0],
      ["Moved", 0.5],
      ["Moved", 1],
      ["Released", 1],
    ]) {
      const [x, y] = [from.x + share * right, from.y + share * down];
      const event = { type: `mouse${type}`, x, y, pointerType, button: "left", clickCount: 1 };
      await session.send("Input.dispatchMouseEvent", event);
    }
    assert.equal(await page.textContent("#played"), played);
  }
  await shows(page, "#advice", /^Solved in 3 moves/);
});

onBoth("a finger taps and flicks tiles, and taps again at once", async (open) => {
  const page = await open(THREE, "3", PHONE);
  await tile(page, "#board", 4).tap();
  await shows(page, "#left", "2");
  await page.evaluate(() => {
    addEventListener("touchmove", (event) => Object.assign(window, { last: event }));
  });
  const next = await centre(tile(page, "#board", 8));
  await swipeUp(page, 5);
  await page.touchscreen.tap(next.x, next.y);
  await shows(page, "#left", "0");
  assert(await page.evaluate(() => window.last.defaultPrevented));
});

onBoth("a double click is one move, while the tile is still gliding", async (open) => {
  const page = await open(THREE, "3", { ...DESKTOP, reducedMotion: "no-preference" });
  await tile(page, "#board", 4).dblclick();
  assert.equal(await page.textContent("#played"), "1");
});

onBoth("a swipe from a tile that cannot move does nothing", async (open) => {
  const page = await open(THREE, "3", PHONE);
  await swipeUp(page, 8);
  assert.deepEqual(
    [await page.evaluate(() => scrollY), await page.textContent("#played")],
    [0, "0"],
  );
});
