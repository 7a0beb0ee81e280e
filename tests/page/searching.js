// Boards that are too hard to prove at once: quick solutions, and better ones.

import assert from "node:assert/strict";
import {
  BOUNDS,
  HARD,
  holdBack,
  onBoth,
  openUnsearched,
  press,
  reversed,
  searched,
  shows,
} from "./harness.js";

const bounds = async (page) => (await page.textContent("#distance")).split(" to ").map(Number);

onBoth("a quick solution comes first, and Stop and Search longer steer the rest", async (open) => {
  const { page, release } = await openUnsearched(open, reversed(36), "first");
  const [, quick] = await bounds(page);
  await shows(page, "#detail", `${quick} moves solve it. Looking for fewer…`);
  await page.getByRole("button", { name: "Stop" }).click();
  await shows(page, "#detail", `${quick} moves solve it. That is not proved shortest.`);

  await release();
  await page.getByRole("button", { name: "Search longer" }).click();
  await searched(page);
  const [lower, upper] = await bounds(page);
  // 206 is the Manhattan distance.
  assert(206 <= lower && lower < upper && upper < quick);
  await shows(page, "#left", `≤ ${upper}`);
  await shows(page, "#wasted", "–");
  await page.click("#finish");
  await shows(page, "#played", String(upper));
  await shows(page, "#position", /^Row 1: blank, 1, 2, 3, 4, 5\. .* 34, 35\.$/);
  await page.getByRole("button", { name: "Search longer" }).click();
  await shows(page, "#search", "Stop");
});

onBoth("a wrong move and its opposite never lengthen the solution", async (open) => {
  const page = await open(`start=${reversed(100)}&goal=first`, BOUNDS);
  await searched(page);
  await holdBack(page, "solve");
  const left = await page.textContent("#left");
  // The blank is in a corner, so one of these two moves is not the solution's.
  for (const keys of [
    ["ArrowRight", "ArrowLeft"],
    ["ArrowDown", "ArrowUp"],
  ]) {
    await press(page, keys);
    assert.equal(await page.textContent("#left"), left);
  }
  await shows(page, "#played", "4");
});

onBoth("the headline falls when the player beats the solution", async (open) => {
  const start = "5 1 2 3/9 6 7 4/13 10 11 8/14 15 12 0";
  const { page } = await openUnsearched(open, start, "last");
  assert((await bounds(page))[1] > 12);
  await page.focus("#board");
  // The blank goes once around the edge.
  for (const towards of ["Right", "Down", "Left", "Up"]) {
    await press(page, Array(3).fill(`Arrow${towards}`));
  }
  await shows(page, "#distance", "12");
  await shows(page, "#advice", "Solved in 12 moves: the fewest possible.");
});

onBoth("a hint that is not proved best says so", async (open) => {
  const { page, release } = await openUnsearched(open, HARD, "last");
  await page.click("#hint");
  await shows(page, "#advice", /^Try: slide \d+ \w+ \(not proved best\)\.$/);
  assert.equal(await page.locator(".unproved .hinted").count(), 1);
  await release();
  await shows(page, "#advice", /^Slide \d+ \w+\.$/);
  assert.equal(await page.locator(".unproved .hinted").count(), 0);
});
