// The puzzle in the address bar, and in the history.

import assert from "node:assert/strict";
import { onBoth, retype, settled, shows, THREE } from "./harness.js";

onBoth("a link gives its puzzle's distance", async (open) => {
  const page = await open("", "19");
  for (const [query, distance] of [
    ["start=13524678.&goal=46758123.", "22"],
    ["start=13524678.&goal=46758123.&metric=mtm", "16"],
    ["start=123405&goal=last&shape=2x3", "1"],
    ["start=0+5+3+2+1/9+4+8+7+6&goal=last", "55"],
    ["start=1234567.&goal=1+2+3+4/5+6+0+7", "1"],
    ["goal=spiral", "0"],
    ["start=123.46758&goal=last&shape=3by3x", "?"],
    ["start=123.46758&goal=last&metric=miles", "No answer"],
  ]) {
    await page.goto(new URL(`?${query}`, page.url()).href);
    await shows(page, "#distance", distance);
  }
});

onBoth("a puzzle can be dealt after a link with no real shape", async (open) => {
  const page = await open("shape=zz", "?");
  await page.click("#deal button");
  await shows(page, "#distance", /^\d+$/);
});

onBoth("a link's missing goal is not guessed", async (open) => {
  const page = await open("start=102345678", "?");
  await shows(page, "#goal-error", "Enter a board.");
  await shows(page, "#board", "12345678");
  await page.click("#names [value=first]");
  await shows(page, "#distance", "1");
});

onBoth("Back returns to each earlier puzzle, and skips half-typed texts", async (open) => {
  const page = await open(THREE, "3");
  const starts = [];
  for (const distance of ["12", "15"]) {
    await page.fill("#difficulty", distance);
    await page.getByRole("button", { name: "New puzzle" }).click();
    await shows(page, "#distance", distance);
    starts.push(await page.inputValue("#start"));
  }
  await page.fill("#start", "1234567.8");
  await settled(page);
  await retype(page, "#start", "123456.78");
  assert.equal(new URL(page.url()).search, "?start=1+2+3/4+5+6/0+7+8&goal=last");
  for (const [distance, start] of [
    ["1", "1 2 3/4 5 6/7 0 8"],
    ["15", starts[1]],
    ["12", starts[0]],
    ["3", "123.46758"],
  ]) {
    await page.goBack();
    await shows(page, "#distance", distance);
    assert.equal(await page.inputValue("#start"), start);
  }
  await page.goForward();
  await page.reload();
  await shows(page, "#distance", "12");
});

onBoth("a start and then a goal are one puzzle for Back", async (open) => {
  const page = await open(THREE, "3");
  for (const [start, goal, distance] of [
    ["13524678.", "46758123.", "22"],
    ["1.2345678", ".12345678", "1"],
  ]) {
    await page.fill("#start", start);
    await settled(page);
    await page.fill("#goal", goal);
    await shows(page, "#distance", distance);
  }
  for (const distance of ["22", "3"]) {
    await page.goBack();
    await shows(page, "#distance", distance);
  }
});

onBoth("a named goal outlasts a reload and a change of shape", async (open) => {
  const page = await open(THREE, "3");
  await page.click("#names [value=first]");
  await page.waitForURL(/goal=first/);
  await page.reload();
  await settled(page);
  await page.fill("#start", "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15");
  await shows(page, "#distance", "1");
});

onBoth("typed and linked markup stays text", async (open) => {
  const markup = "<img src=x id=bad>";
  const page = await open(`start=123.46758&goal=${encodeURIComponent(markup)}`, "?");
  await shows(page, "#goal-error", /<img src=x id=bad>/);
  await page.fill("#start", markup);
  for (const place of ["#start-error", "#detail"]) await shows(page, place, /<img src=x id=bad>/);
  assert.equal(await page.inputValue("#goal"), markup);
  assert.equal(await page.locator("#bad").count(), 0);
});
