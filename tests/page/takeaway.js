// Taking a solution away: the clipboard, the numbered list and paper.

import assert from "node:assert/strict";
import { CLIPBOARD, onBoth, press, run, shows, THREE } from "./harness.js";

onBoth("the moves and the link are copied, whatever has been played", async (open) => {
  const page = await open(THREE, "3", CLIPBOARD);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await press(page, ["ArrowDown"]);
  await page.getByRole("button", { name: "Copy moves" }).click();
  await shows(page, "#notice", "Copied 3 moves.");
  assert.equal(await clipboard(), "4 left, 5 up, 8 left");
  await page.getByRole("button", { name: "Copy link" }).click();
  await shows(page, "#notice", /link/);
  assert.equal(await clipboard(), new URL("?start=1+2+3/0+4+6/7+5+8&goal=last", page.url()).href);
});

onBoth("the program grades the copied moves as optimal", async (open) => {
  const page = await open(THREE, "3", CLIPBOARD);
  for (const [start, goal] of [
    ["5 1 2 3/9 6 7 4/13 10 11 8/14 15 12 0", "last"],
    ["dul/rab/c_e", "_ud/lar/bce"],
    ["aab/bcc/dd_", "_bc/abc/dda"],
    ["1 1 1 2/2 2 3 3/0 3 4 4", "0 2 1 1/1 2 3 2/4 4 3 3"],
    ["300 1 2/0 5 40/7 8 6", "1 2 40/? ? ?/? ? 300"],
  ]) {
    for (const metric of ["stm", "mtm"]) {
      await page.goto(new URL(`?${new URLSearchParams({ start, goal, metric })}`, page.url()).href);
      await shows(page, "#distance", /^\d+$/);
      await page.click("#copy-moves");
      await shows(page, "#notice", /^Copied/);
      const moves = await page.evaluate(() => navigator.clipboard.readText());
      assert.match(run("check", start, goal, moves, "--metric", metric), /^optimal/, moves);
    }
  }
});

onBoth("where the browser forbids copying, the text is shown instead", async (open) => {
  const page = await open(THREE, "3");
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.click("#copy-moves");
  await shows(page, "#notice", /does not let this page copy/);
  assert.equal(await page.inputValue("#uncopied:focus"), "4 left, 5 up, 8 left");
});

onBoth("the whole solution is numbered, and is printed with its boards", async (open) => {
  const page = await open("start=0+5+3+2+1/9+4+8+7+6&goal=last", "55");
  await page.getByRole("button", { name: "All 55 moves" }).click();
  assert.equal(await page.locator("ol#steps li:visible").count(), 55);
  await page.check("#hide");
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("#steps li:visible").count(), 55);
  assert.equal(await page.locator("#start-board:visible, #goal-board:visible").count(), 2);
  assert.equal(await page.locator("button:not(.tile):visible, select:visible").count(), 0);
});
