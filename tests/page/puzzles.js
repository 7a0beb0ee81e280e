// New puzzles, and unsolvable ones.

import assert from "node:assert/strict";
import { onBoth, press, run, settled, shows, THREE } from "./harness.js";

/** Words that mean something only on the command line. */
const JARGON = /--|`|effort|slidebase |generate|table|\.\.max|walk|stm|mtm/i;

async function deal(page, distance) {
  await page.fill("#difficulty", distance);
  await page.keyboard.press("Enter");
  await settled(page);
}

onBoth("a new puzzle has the chosen distance, in any shape", async (open) => {
  const page = await open(THREE, "3");
  await page.fill("#difficulty", "32");
  await page.keyboard.press("Enter");
  await shows(page, "#problem", /the maximum is 31/);
  await shows(page, "#distance", "3");
  await page.selectOption("#shape", "4x2");
  await shows(page, "#distance", "32");
  await shows(page, "#position", /Row 4/);
  await page.selectOption("#shape", "2x2");
  await shows(page, "#problem", /the maximum is 6. Here is a random board instead/);
  await shows(page, "#distance", /^[0-6]$/);
  await page.fill("#difficulty", "11");
  for (const shape of ["3x4", "4x4", "10x10"]) {
    await page.selectOption("#shape", shape);
    await shows(page, "#distance", "11");
  }
  await shows(page, "#position", /Row 10/);
});

onBoth("every shape is dealt at several distances, or refused in plain words", async (open) => {
  const page = await open(THREE, "3");
  const shapes = await page.locator("#shape option").evaluateAll((all) => all.map((o) => o.value));
  assert.equal(shapes.length, 81);
  for (const shape of shapes) {
    const cells = shape.split("x").reduce((rows, columns) => rows * columns);
    await page.fill("#difficulty", "3");
    await page.selectOption("#shape", shape);
    await shows(page, "#distance", "3");
    for (const distance of ["31", "9999"]) {
      await deal(page, distance);
      const problem = await page.textContent("#problem");
      assert.doesNotMatch(await page.innerText("main"), JARGON);
      assert.equal(problem === "", distance === "31" && cells > 6, `${shape}: ${problem}`);
    }
    if (cells > 6) await shows(page, "#distance", "31");
  }
});

onBoth("without a distance, the first large puzzle is a random one", async (open) => {
  const page = await open(THREE, "3");
  await page.selectOption("#shape", "6x6");
  await shows(page, "#distance", /^\d{2,} to \d{3}$/);
});

onBoth("12 cells are dealt up to the greatest distance, or the range is given", async (open) => {
  for (const [shape, goal, metric, distances] of [
    ["3x4", "last", "stm", [45, 50, 53]],
    ["4x3", "first", "mtm", [33]],
    ["6x2", "last", "stm", [80]],
    ["2x6", "first", "mtm", [41]],
    ["4x3", "spiral", "stm", [48]],
  ]) {
    const page = await open(`goal=${goal}&shape=${shape}&metric=${metric}`, "0");
    for (const distance of distances.map(String)) {
      await deal(page, distance);
      await shows(page, "#distance", distance);
      assert.equal(
        run("query", await page.inputValue("#start"), goal, "--metric", metric),
        distance,
      );
    }
    await deal(page, String(distances.at(-1) + (goal === "spiral" ? 7 : 1)));
    await shows(page, "#problem", goal === "spiral" ? /can be from 0 to 5\d/ : /needs more than/);
  }
});

onBoth("a distance that cannot be dealt gets advice in plain words", async (open) => {
  const page = await open(THREE, "3");
  await deal(page, "12.0");
  await shows(page, "#distance", "12");
  for (const distance of ["12.5", "-1", "far", "1..5", "1e2"]) {
    await deal(page, distance);
    await shows(page, "#problem", /^Give the distance as a whole number/);
  }
  await page.fill("#difficulty", "120");
  await page.selectOption("#shape", "5x5");
  await shows(page, "#problem", /^No 5 × 5 puzzle of exactly 120 moves .* random board instead/);
  assert.doesNotMatch(await page.innerText("main"), JARGON);
});

onBoth("after a shape is chosen, the arrow keys move tiles", async (open) => {
  const page = await open(THREE, "3");
  await page.fill("#difficulty", "12");
  await page.focus("#shape");
  await page.selectOption("#shape", "2x4");
  await shows(page, "#distance", "12");
  const start = await page.inputValue("#start");
  await press(page, ["ArrowUp", "ArrowDown"]);
  await shows(page, "#played", /^[12]$/);
  assert.deepEqual(
    [await page.inputValue("#shape"), await page.inputValue("#start")],
    ["2x4", start],
  );

  // The keys can still walk through the menu.
  await page.focus("#shape");
  await press(page, ["ArrowUp", "ArrowDown", "ArrowDown"]);
  assert.equal(await page.inputValue("#shape"), "2x5");
});

onBoth("an unsolvable pair is explained in plain words, with remedies", async (open) => {
  const page = await open("start=12345687.&goal=last", "Unsolvable");
  assert.match(await page.innerText("main"), /two halves/);
  assert.doesNotMatch(await page.innerText("main"), /parity/i);
  await page.getByRole("button", { name: "Aim for spiral: 8 moves" }).click();
  await shows(page, "#distance", "8");
  await page.click("#names [value=last]");
  await page.getByRole("button", { name: "Swap tiles 7 and 8" }).click();
  await shows(page, "#distance", "0");
});

onBoth("the first of Korf's 4x4 boards takes 57 moves", async (open) => {
  const page = await open("start=14+13+15+7+11+12+9+5+6+0+2+1+4+8+10+3&goal=last", "Unsolvable");
  await page.getByRole("button", { name: "Aim for blank first" }).click();
  await shows(page, "#distance", "57");
  await shows(page, "#detail", "It is proved that no solution is shorter.");
  await page.click("#finish");
  await shows(page, "#position", /^Row 1: blank, 1, 2, 3\. .* 14, 15\.$/);
});
