// Nothing that somebody has entered, played or is following gets lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrows,
  BOUNDS,
  backEnds,
  cells,
  DESKTOP,
  HARD,
  onBoth,
  openOn,
  openUnsearched,
  PHONE,
  press,
  reversed,
  SITE,
  searched,
  serve,
  shows,
  steps,
  THREE,
} from "./harness.js";
import { host } from "./tools.js";

onBoth("a reload keeps the game, and so does its link", async (open) => {
  const page = await open(THREE, "3");
  await press(page, ["ArrowDown", "ArrowLeft", "u", "h"]);
  await page.check("#hide");
  await page.reload();
  await shows(page, "#advice", "Slide 1 up.");
  await shows(page, "#wasted", "2");
  assert(await page.isChecked("#hide"));
  await page.click("#forward");
  await shows(page, "#position", /^Row 1: 2, blank, 3\./);

  await page.goto(new URL("?start=1234567.8&goal=last", page.url()).href);
  await shows(page, "#left", "1");
  await page.goto(new URL("?start=123046758&goal=last", page.url()).href);
  await shows(page, "#played", "2");
});

for (const [name, start] of Object.entries({
  server: serve,
  worker: (address) => host(SITE, address),
})) {
  test(`a game outlasts a reload while its host is stopped (${name})`, async (t) => {
    let server = await start();
    t.after(() => server.stop());
    const page = await openOn(t, server, THREE, "3", DESKTOP);
    const link = page.url();
    await arrows(page, "Down Left");
    await server.stop();
    await assert.rejects(page.reload());
    await page.waitForURL(/^chrome-error:/);
    server = await start(new URL(server.url).host);
    await page.goto(link);
    await shows(page, "#wasted", "4");
    await shows(page, "#played", "2");
  });
}

onBoth("Back returns to a game as it was left", async (open) => {
  const page = await open(THREE, "3");
  await arrows(page, "Down Left");
  await page.click("#exchange");
  await shows(page, "#played", "0");
  await page.goBack();
  await shows(page, "#played", "2");
});

onBoth("browsing through new puzzles pushes out no game", async (open) => {
  const page = await open(THREE, "3");
  const link = page.url();
  await arrows(page, "Down");
  for (let distance = 4; distance <= 28; distance++) {
    await page.fill("#difficulty", String(distance));
    await page.keyboard.press("Enter");
    await shows(page, "#distance", String(distance));
  }
  await page.goto(link);
  await shows(page, "#played", "1");
});

onBoth("a reload keeps the goal, a closed draft and a half-typed text", async (open) => {
  const page = await open("", "19");
  await page.click("#enter");
  await page.keyboard.type("713");
  await page.click("#names [value=spiral]");
  await page.reload();
  await shows(page, "#entry-goal-name", "Goal: spiral");
  await page.keyboard.press("Escape");
  await page.waitForURL(/goal=spiral/);
  await page.fill("#goal", "1238.");
  await page.reload();
  await shows(page, "#goal-error", /^Found 5 cells/);
  assert.equal(await page.inputValue("#goal"), "1238.");
  await page.click("#enter");
  assert.equal(await cells(page), "7 1 3 - - - - - -");
});

onBoth("the moves are counted anew under another metric, and none is lost", async (open) => {
  const page = await open(THREE, "3");
  // The last move that stays played is the first half of a push.
  await press(page, ["ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp", "u"]);
  await page.click("#moves li:nth-child(4) button");
  const line = () => page.locator("#moves :is(.played, .undone)").allTextContents();
  for (const [metric, played, tiles] of [
    ["mtm", "3", "1 3 6 8"],
    ["stm", "4", "1 2 3 6 8"],
  ]) {
    await page.selectOption("#metric", metric);
    await shows(page, "#played", played);
    await shows(page, "#position", /Row 2: 1, 4, blank\./);
    assert.equal((await line()).join(" "), tiles);
  }
  await page.click("#exchange");
  await page.selectOption("#metric", "mtm");
  await page.click("#exchange");
  await shows(page, "#played", "3");
  await page.click("#forward");
  assert.equal((await line()).join(" "), "1 3 8");
});

onBoth("an unfinished board outlasts a look at another", async (open) => {
  const page = await open("", "19");
  await page.click("#enter");
  await page.keyboard.type("8765");
  await page.click("#deal button");
  await page.waitForURL(/start=/);
  await page.click("#start-edit");
  await page.click("#done");
  await page.click("#enter");
  assert.equal(await cells(page), "8 7 6 5 - - - - -");
});

test("a game outlasts a page that loads while the server gives no answers", async (t) => {
  const page = await openOn(t, backEnds.server, THREE, "3", DESKTOP);
  await arrows(page, "Down Left");
  await page.route("**/v1/**", (route) => route.abort());
  await page.reload();
  await shows(page, "#distance", "No answer");
  await page.selectOption("#metric", "mtm");
  await page.reload();
  await page.unroute("**/v1/**");
  await shows(page, "#played", "2");
});

onBoth("a game comes back after an exchange, another goal or a new puzzle", async (open) => {
  const page = await open(THREE, "3");
  await arrows(page, "Down Left");
  for (const [away, back] of [
    ["#exchange", "#exchange"],
    ["#names [value=first]", "#names [value=last]"],
    ["#deal button", "#earlier-games button"],
  ]) {
    await page.click(away);
    await shows(page, "#played", "0");
    await page.locator("#earlier").evaluate((list) => list.setAttribute("open", ""));
    await page.click(back);
    await shows(page, "#played", "2");
  }
  await page.fill("#start", "12");
  await page.getByRole("button", { name: /2 moves played: 1 2 3.0 4 6/ }).click();
  await shows(page, "#played", "2");
});

onBoth(
  "after a reload away from the first solution, the hints are as good as before",
  async (open) => {
    const page = await open(`start=${reversed(36)}&goal=first`, BOUNDS, DESKTOP);
    await searched(page);
    await arrows(page, "Right Down Right Down Left Down Right Right Up Right Down Down Left Left");
    const left = async () => Number((await page.textContent("#left")).slice(2));
    // By then a search has found a shorter way than that back to the start.
    const [, whole] = (await page.textContent("#distance")).split(" to ").map(Number);
    await page.waitForFunction(
      (most) => document.querySelector("#left").textContent.slice(2) < most,
      whole + 6,
    );
    const before = await left();
    await page.reload();
    await shows(page, "#left", /^≤/);
    assert((await left()) <= before);
  },
);

for (const [way, begin] of Object.entries({
  opened: (page) => page.click("#all-moves"),
  "scrolled to": (page) =>
    page.evaluate(
      () =>
        new Promise((done) => {
          addEventListener("scroll", done);
          document.querySelector("#solution").scrollIntoView();
        }),
    ),
})) {
  onBoth(`a list that was ${way} stays, and a shorter one is offered`, async (open) => {
    const { page, release } = await openUnsearched(open, HARD, "last", PHONE);
    await begin(page);
    const followed = await steps(page);
    await release();
    await shows(page, "#distance", /^\d+$/);
    const distance = await page.textContent("#distance");
    assert.deepEqual(await steps(page), followed);
    await page.click("#next-row");
    await shows(page, "#solution-title", /row 1/);
    await page.click("#all-moves");
    await page.click("#all-rows");
    await page.reload();
    await shows(page, "#take-shorter", `Show a shorter one: ${distance} moves`);
    assert.deepEqual(await steps(page), followed);
    await page.click("#take-shorter");
    assert.equal((await steps(page)).length, Number(distance));
    assert(await page.isHidden("#shorter"));
  });
}

onBoth("a list that nobody has seen is simply replaced", async (open) => {
  const { page, release } = await openUnsearched(open, HARD, "last", PHONE);
  await release();
  await shows(page, "#distance", /^\d+$/);
  assert.equal(String((await steps(page)).length), await page.textContent("#distance"));
});
