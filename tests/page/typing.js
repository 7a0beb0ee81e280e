// Setting the boards, key by key.

import assert from "node:assert/strict";
import { onBoth, press, retype, settled, shows, THREE, tile } from "./harness.js";

/** A check that the shape and the goal are still these. */
const keeps = (page, shape, goal) => async () => {
  assert.deepEqual(
    [await page.inputValue("#shape"), await page.inputValue("#goal")],
    [shape, goal],
  );
};

onBoth("half-typed text changes neither the shape nor the goal", async (open) => {
  const page = await open("start=2+3+4/1+5+0/7+6+8&goal=12345678.", "19");
  await retype(page, "#start", "12345578.", keeps(page, "3x3", "12345678."));
  await shows(page, "#start-error", "Tile 5 appears twice and tile 6 is missing.");
  await retype(page, "#start", "1 2 3\n4 0 5\n7 8 6", keeps(page, "3x3", "12345678."));
  await shows(page, "#distance", "2");

  await page.selectOption("#shape", "2x5");
  await settled(page);
  await retype(page, "#start", "1234567809", keeps(page, "2x5", "last"));
  await shows(page, "#distance", "1");
});

onBoth("a board that is pasted, or outgrows the shape, brings its own", async (open) => {
  const page = await open("start=13524678.&goal=46758123.", "22");
  await page.fill("#start", "[[1,2,3],[4,null,5]]");
  await shows(page, "#distance", "1");
  await keeps(page, "2x3", "last")();
  await retype(page, "#start", "8672543.1");
  await shows(page, "#distance", "31");
  await keeps(page, "3x3", "last")();
});

onBoth("a typo and its error stay, whatever else is pressed", async (open) => {
  const page = await open(THREE, "3");
  await page.click("#hint");
  await retype(page, "#start", "12345578.");
  for (const act of [
    () => page.click("#names [value=last]"),
    () => page.click("#exchange"),
    () => page.selectOption("#metric", "mtm"),
  ]) {
    await act();
    await settled(page);
    assert.equal(await page.inputValue("#start"), "12345578.");
    assert.match(await page.textContent("#start-error"), /5 appears twice/);
    const figures = await page.locator("#distance, #left, #wasted, #advice").allTextContents();
    assert.deepEqual(figures, ["?", "", "–", "–"]);
    assert.equal(await page.locator(".hinted, #moves button").count(), 0);
  }
});

onBoth("a typo that is mended keeps the game", async (open) => {
  const page = await open(THREE, "3");
  await page.keyboard.press("ArrowLeft");
  await page.focus("#start");
  await press(page, ["End", "9", "Backspace"]);
  await shows(page, "#left", "2");
  await shows(page, "#played", "1");
});

onBoth("advice is in the page's own terms", async (open) => {
  const page = await open(THREE, "3");
  for (const text of [
    "12345678",
    "00.1234567",
    "1.2E+8",
    "1234567.8 1234567.8",
    "12q",
    "1234567.",
  ]) {
    await page.fill("#start", text);
    await shows(page, "#distance", "?");
    assert.doesNotMatch(await page.innerText("main"), /--|`|spreadsheet|stm|mtm/);
  }
  await retype(page, "#start", "1234567.");
  await shows(page, "#start-error", "Found 8 cells, but a 3 × 3 board has 9.");
  await page.getByRole("button", { name: "Use the shape 2 × 4" }).click();
  await shows(page, "#distance", "0");
  assert.equal(await page.inputValue("#shape"), "2x4");
});

onBoth("two picked cells swap, and Tab goes by position", async (open) => {
  const page = await open("start=8672543.1&goal=last", "31");
  await tile(page, "#start-board", 8).click();
  await page.locator("#start-board .blank").press("Enter");
  assert.equal(await page.inputValue("#start"), "0 6 7/2 5 4/3 8 1");
  const visited = [];
  await press(page, Array(8).fill("Tab"), async () => {
    visited.push(await page.evaluate(() => document.activeElement.textContent));
  });
  assert.equal(visited.join(""), "67254381");
});
