// Letters, other numbers and equal tiles, and goals that take any tile.

import assert from "node:assert/strict";
import { cell, cells, drawn, onBoth, retype, run, settled, shows, THREE } from "./harness.js";

onBoth("every kind of tile and goal gets the distance that the program gives", async (open) => {
  const page = await open(THREE, "3");
  for (const [start, goal, tiles] of [
    ["dac/gbf/_eh", "abc/def/gh_", "a b c d e f g h _"],
    ["91 77 64/21 52 40/_ 14 33", "91 77 64/21 52 40/14 33 _", "91 77 64 21 52 40 14 33 _"],
    ["0 1/_ 200", "0 1/200 _", "0 1 200 _"],
    ["aab/bcc/dd_", "abc/abc/dd_", "a b c a b c d d _"],
    ["AB_/DEC", "ABC/???", "A B C ? ? ?"],
    ["412053786", "123******", "1 2 3 ? ? ? ? ? ?"],
  ]) {
    await page.fill("#start", start);
    await page.fill("#goal", goal);
    const distance = run("query", start, goal);
    for (let visit = 0; visit < 2; visit++) {
      await page.waitForSelector("#goal-board:not(.stale)");
      await shows(page, "#distance", distance);
      assert.equal(await drawn(page, "#goal-board"), tiles);
      // The link alone must be enough.
      await page.evaluate(() => sessionStorage.clear());
      await page.reload();
    }
    await shows(page, "#distance", distance);
    await page.click("#finish");
    await shows(page, "#advice", new RegExp(`^Move ${distance}: .* That is the goal`));
  }
});

onBoth("a mistake in such a pair is shown beside the text that has it", async (open) => {
  const page = await open("start=412053786&goal=123??????", "4");
  for (const [start, goal, startError, goalError] of [
    ["412053786", "129??????", "", "The start has no tile 9."],
    ["412053788", "123??????", "Tile 8 appears twice and tile 6 is missing.", ""],
    ["dac/gbf/_eh", "last", /^Letters are tiles only where/, ""],
  ]) {
    await page.fill("#start", start);
    await page.fill("#goal", goal);
    await shows(page, "#start-error", startError);
    await shows(page, "#goal-error", goalError);
    await shows(page, "#distance", "?");
  }
  await retype(page, "#goal", "abc/def/gh_");
  await shows(page, "#distance", run("query", "dac/gbf/_eh", "abc/def/gh_"));
});

onBoth("letters and a partial goal can be entered on the large board", async (open) => {
  const page = await open("start=ru/_e&goal=ru/e_", "1");
  await page.click("#enter");
  await page.click("#clear");
  await page.keyboard.type("_U");
  for (const index of [3, 2]) await cell(page, index).click();
  assert.equal(await cells(page), "0 u r e");
  await shows(page, "#distance", "2");
  await page.click("#goal-edit");
  await page.keyboard.type("r???");
  await shows(page, "#distance", "1");
  assert.equal(await page.inputValue("#goal"), "r ?/? ?");
});

onBoth("a new puzzle keeps such a goal and its tiles", async (open) => {
  const page = await open("start=dac/gbf/_eh&goal=abc/???/???", /^\d+$/);
  await page.click("#deal button");
  await page.waitForURL((url) => url.searchParams.get("start") !== "dac/gbf/_eh");
  await settled(page);
  await shows(page, "#distance", run("query", await page.inputValue("#start"), "abc/???/???"));
  await page.fill("#difficulty", "7");
  await page.click("#deal button");
  await shows(page, "#problem", /^An exact distance needs a goal with no \?/);
  await page.fill("#goal", "abc/def/gh_");
  await page.click("#deal button");
  await shows(page, "#distance", "7");
});

onBoth("letters that are typed key by key bring their own shape", async (open) => {
  const page = await open(THREE, "3");
  await retype(page, "#start", "RATE/YOUR/MIND/PLA.");
  await retype(page, "#goal", "RATE/YOUR/MIND/PAL.");
  await shows(page, "#distance", "26");
});
