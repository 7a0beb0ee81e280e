// Solving a puzzle one row at a time.

import assert from "node:assert/strict";
import {
  arrows,
  BOUNDS,
  drawn,
  FIFTY_ONE,
  holdBack,
  onBoth,
  press,
  reversed,
  run,
  shows,
  steps,
} from "./harness.js";

const nextRow = (page) => page.getByRole("button", { name: "Next row" }).click();

/** The moves left, once they are proved, are those that the program finds between the two boards. */
async function assertFewest(page, shape, ...flags) {
  const boards = [await drawn(page, "#board"), await drawn(page, "#target")];
  await shows(page, "#left", run("query", ...boards, "--shape", shape, ...flags));
}

onBoth("Next row solves one row after another, and then the last two", async (open) => {
  const page = await open(FIFTY_ONE, "51");
  for (const [goal, ending] of [
    ["1 2 3 4 ? ? ? ? ? ? ? ? ? ? ? ?", /^Move 20: .* Row 1 is done\./],
    ["1 2 3 4 5 6 7 8 ? ? ? ? ? ? ? ?", /^Move 48: .* Row 2 is done\./],
    ["1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 _", /^Move 73: .* That is the goal\./],
  ]) {
    await nextRow(page);
    assert.equal(await drawn(page, "#target"), goal);
    await assertFewest(page, "4x4");
    await shows(page, "#wasted", "0");
    await page.click("#finish");
    await shows(page, "#advice", ending);
  }
  await page.click("#rewind");
  assert.equal((await steps(page)).length, 73);
  await page.click("#moves li:last-child button");
  await shows(page, "#distance", "51");
  await page.getByRole("button", { name: "Whole puzzle" }).click();
  await shows(page, "#wasted", "22");
});

onBoth("hints and wasted moves refer to the row, also after a reload", async (open) => {
  const page = await open("start=412/053/786&goal=last", "5");
  await arrows(page, "Up Down");
  await shows(page, "#wasted", "2");
  await nextRow(page);
  await shows(page, "#left", "4");
  await shows(page, "#wasted", "0");
  await press(page, ["ArrowLeft", "h"]);
  await page.reload();
  await shows(page, "#wasted", "2");
  await shows(page, "#advice", "Slide 5 right.");
  await arrows(page, "Right Down Left Left Up");
  await shows(page, "#advice", "Row 1 is done in 6 moves. Go on to the next row.");
  assert.deepEqual(await page.locator("#moves .wasted").allTextContents(), ["7", "5"]);
  // A move after a finished row belongs to the next.
  await arrows(page, "Right");
  await shows(page, "#aim", "Goal");
  await shows(page, "#left", "2");
});

onBoth("the blank's row is left for the end, and finished rows are kept", async (open) => {
  const page = await open("start=0+1+2/3+8+5/6+4+7/9+10+11&goal=first&metric=mtm", /^\d+$/);
  await nextRow(page);
  await shows(page, "#aim", "Row 3");
  assert.equal(await drawn(page, "#target"), "? ? ? ? ? ? 6 7 8 9 10 11");
  await assertFewest(page, "4x3", "--metric", "mtm");
});

onBoth("a row can be solved whatever is on the tiles", async (open) => {
  for (const [query, goal] of [
    ["start=4+1+2/0+5+3/7+99+6&goal=1+2+3/4+5+6/7+99+0", "1 2 3 ? ? ? ? ? ?"],
    ["start=baa/_ba/ccb&goal=aaa/bbb/cc_", "a a a ? ? ? ? ? ?"],
    // The first row alone shows no equal tiles.
    ["start=_ate/rour/yind/mpal&goal=rate/your/mind/pal_", "r a t e y o u r ? ? ? ? ? ? ? ?"],
  ]) {
    const page = await open(query, /^\d+$/);
    await nextRow(page);
    assert.equal(await drawn(page, "#target"), goal);
    await shows(page, "#wasted", "0");
    await page.click("#finish");
    await shows(page, "#advice", /Row \d is done/);
  }
});

onBoth("a large board is solved row by row too", async (open) => {
  const page = await open(`start=${reversed(36)}&goal=first`, BOUNDS);
  for (let phase = 0; phase < 5; phase++) {
    await nextRow(page);
    await shows(page, "#left", /\d/);
    await page.click("#finish");
  }
  await shows(page, "#advice", /That is the goal/);
});

onBoth("a push that Next row has split is one move for the whole puzzle", async (open) => {
  const page = await open("start=234/150/768&goal=last&metric=mtm", /^\d+$/);
  await arrows(page, "Right");
  await nextRow(page);
  await arrows(page, "Right");
  await shows(page, "#played", "2");
  await page.click("#all-rows");
  await shows(page, "#played", "1");
});

onBoth("a row that was begun later does not interrupt a Skip from the start", async (open) => {
  const page = await open("start=867254301&goal=last", "31");
  await page.click("#forward");
  await nextRow(page);
  await page.click("#rewind");
  await page.click("#finish");
  await shows(page, "#played", "31");
  await shows(page, "#wasted", "0");
});

onBoth("a row's first solution is no longer than the whole puzzle's", async (open) => {
  const page = await open("start=12,7,14,3,10/6,4,5,11,8/0,1,9,2,13&goal=first", "54");
  await holdBack(page, "100K");
  await nextRow(page);
  await shows(page, "#left", /^≤/);
  assert(Number((await page.textContent("#left")).slice(2)) <= 54);
});
