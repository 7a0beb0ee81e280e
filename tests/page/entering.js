// Entering a puzzle on the large board.

import assert from "node:assert/strict";
import {
  cell,
  cells,
  chips,
  drawn,
  holdBack,
  onBoth,
  PHONE,
  press,
  shows,
  THREE,
  TWENTY_TWO,
} from "./harness.js";

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
    document.activeElement.dispatchEvent(event);
  }, text);

async function openEntry(open, size, options) {
  const page = await open(THREE, "3", options);
  await page.getByRole("button", { name: "Enter your puzzle" }).click();
  await page.click("#clear");
  await page.selectOption("#size", size);
  return page;
}

onBoth("on a phone, a 5x5 takes one tap for each tile, all on the first screen", async (open) => {
  const page = await openEntry(open, "5x5", PHONE);
  const board = [
    1, 2, 3, 4, 5, 6, 7, 0, 8, 10, 11, 12, 13, 9, 14, 16, 17, 18, 19, 15, 21, 22, 23, 24, 20,
  ];
  assert((await cell(page, 0).boundingBox()).width >= 44);
  for (let number = 1; number <= 24; number++) {
    await shows(page, "#prompt", new RegExp(`tile ${number} `));
    await cell(page, board.indexOf(number)).tap();
  }
  await shows(page, "#distance", "5");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.getByRole("button", { name: "Show the moves" }).tap();
  assert.deepEqual(await chips(page), ["8", "9", "14", "15", "20"]);
});

onBoth("numbers are typed row by row, with or without spaces", async (open) => {
  const page = await openEntry(open, "4x4");
  await page.keyboard.type("2 3 4 0\n1 578\n9,6,10,12\n13141111");
  await shows(page, "#prompt", "Tile 11 appears twice.");
  assert.equal(await page.locator("#cells [aria-invalid=true]").count(), 2);
  await page.keyboard.type("19");
  await shows(page, "#prompt", "This 4 × 4 puzzle has no tile 19. Enter other tiles as text.");
  await page.keyboard.type("15\n");
  await shows(page, "#distance", "9");
  assert(await page.isVisible("#board"));
});

onBoth("Undo, Clear, Close and a change of size lose nothing", async (open) => {
  const page = await openEntry(open, "3x3");
  for (const index of [0, 8, 4, 8]) await cell(page, index).click();
  assert.equal(await cells(page), "1 - - - 3 - - - -");
  await page.click("#undo");
  await page.click("#clear");
  await page.reload();
  await shows(page, "#distance", "0 of 8");
  await page.keyboard.press("Control+z");
  await page.selectOption("#size", "2x4");
  assert.equal(await cells(page), "1 - - - - 3 - -");
  await page.selectOption("#shape", "3x3");
  await page.keyboard.press("Escape");
  await shows(page, "#distance", "3");
  await page.click("#enter");
  assert.equal(await cells(page), "1 - - - 3 - - - 2");
});

onBoth(
  "a choice of shape deals a puzzle, and the one that was entered comes back",
  async (open) => {
    const page = await openEntry(open, "2x3");
    await page.keyboard.type("1234.5\n");
    await shows(page, "#distance", "1");
    await page.selectOption("#shape", "2x4");
    await shows(page, "#position", /^Row 1: \w+, \w+, \w+, \w+\./);
    assert.doesNotMatch(await page.innerText("main"), /cannot be read|Found/);
    await page.getByText("Earlier puzzles").click();
    await page.getByRole("button", { name: /^2.×.3, not begun/ }).click();
    await shows(page, "#position", "Row 1: 1, 2, 3. Row 2: 4, blank, 5.");
  },
);

onBoth("the grid is empty at first, and later holds the board to correct", async (open) => {
  const page = await open("", "19");
  await page.click("#enter");
  assert.equal(await cells(page), "- - - - - - - - -");
  await page.keyboard.type("213456708\n");
  await shows(page, "#distance", "Unsolvable");
  await page.reload();
  await page.click("#enter");
  await shows(page, "#distance", "Unsolvable");
  assert.equal(await cells(page), "2 1 3 4 5 6 7 - 8");
  for (const index of [0, 1, 0, 1]) await cell(page, index).click();
  await shows(page, "#distance", "1");
});

onBoth("a grid that is opened while the start is being read gets its tiles", async (open) => {
  const page = await open(THREE, "3");
  const release = await holdBack(page, "123/405");
  await page.fill("#start", "123/405");
  await page.click("#enter");
  await shows(page, "#distance", "0 of 8");
  await release();
  await shows(page, "#distance", "1");
  assert.equal(await cells(page), "1 2 3 4 - 5");
});

onBoth("the goal is shown while a board is entered, in the chosen size", async (open) => {
  const page = await openEntry(open, "2x3", PHONE);
  await shows(page, "#entry-goal-board", "12345");
  assert.equal(await drawn(page, "#entry-goal"), "1 2 3 4 5 _");
  await page.click("#names [value=first]");
  await shows(page, "#entry-goal-name", "Goal: blank first");
  assert.equal(await drawn(page, "#entry-goal"), "_ 1 2 3 4 5");
});

onBoth("the goal is edited in the same way, and a board can be pasted", async (open) => {
  const page = await open(THREE, "3");
  await page.getByRole("button", { name: "Edit the goal" }).click();
  for (const index of [7, 8]) await cell(page, index).click();
  await shows(page, "#distance", "2");
  assert.equal(await page.inputValue("#goal"), "1 2 3/4 5 6/7 0 8");

  await page.click("#start-preview");
  await paste(page, "[[1,2,3],[4,0,6],[7,5,8]]");
  await shows(page, "#distance", "1");
});

onBoth("each large board is one Tab stop, with the arrow keys inside it", async (open) => {
  const page = await openEntry(open, "10x10");
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
  const visited = [];
  const note = async () => visited.push(await focused());
  await press(page, ["ArrowDown", "ArrowRight", "Tab", "Shift+Tab", "Shift+Tab"], note);
  await press(page, ["Escape", "Tab", "Tab"], note);
  assert.deepEqual(visited, [
    ...["Row 2, column 1", "Row 2, column 2", "typing", "Row 2, column 2", "clear"],
    ...["Distance", "Board", "Back to the start"],
  ]);
});

onBoth("typing goes on after Undo, and a pasted row fills a row", async (open) => {
  const page = await openEntry(open, "3x3");
  await page.keyboard.type("1 2 3 5");
  await page.click("#undo");
  await paste(page, "4 5 6");
  await page.keyboard.type("7 0 8");
  await shows(page, "#distance", "1");
});

onBoth("a half-entered board outlasts a reload, and a visit to the goal", async (open) => {
  const page = await openEntry(open, "2x4");
  await page.keyboard.type("713");
  await page.reload();
  await page.keyboard.type("4");
  await page.waitForSelector("#goal-board:not(.stale)");
  await page.click("#goal-edit");
  await page.click("#enter");
  assert.equal(await cells(page), "7 1 3 4 - - - -");

  await page.click("#goal-edit");
  await cell(page, 0).click();
  await page.keyboard.press("Escape");
  await page.click("#goal-edit");
  assert.equal(await cells(page), "- 2 3 4 5 6 7 8 -");
});

onBoth("a link's unusual goal is pointed out to one who enters a puzzle", async (open) => {
  const page = await open(TWENTY_TWO, "22", PHONE);
  await page.click("#enter");
  await page.keyboard.type("123456708");
  await shows(page, "#prompt", /not the usual one/);
  assert.equal(await drawn(page, "#entry-goal"), "4 6 7 5 8 1 2 3 _");
  await page.getByRole("button", { name: "Aim for blank last" }).first().click();
  await shows(page, "#distance", "1");
});
