// A back end that is slow, hung or gone.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DESKTOP,
  HARD,
  holdBack,
  onBoth,
  openOn,
  press,
  SITE,
  serve,
  shows,
  THREE,
} from "./harness.js";
import { host } from "./tools.js";

const figures = (page) => page.locator("#distance, #left, #wasted").allTextContents();

for (const [late, part] of [
  ["reading", "8672543.1"],
  ["solution", "8 6 7/2 5 4/3 0 1"],
]) {
  onBoth(`a late ${late} shows no old figure, and replaces no newer one`, async (open) => {
    const page = await open(THREE, "3");
    const release = await holdBack(page, part);
    await page.fill("#start", "8672543.1");
    await shows(page, "#detail", late === "reading" ? "Reading…" : /^Looking/);
    assert.deepEqual(await figures(page), ["…", "–", "–"]);
    await page.fill("#start", "1234567.8");
    await shows(page, "#distance", "1");
    await release();
    await page.click("#exchange");
    await shows(page, "#distance", "1");
    assert.equal(await page.inputValue("#goal"), "1 2 3/4 5 6/7 0 8");
  });
}

onBoth("a hung request shows no old hint, times out, and can be tried again", async (open) => {
  const page = await open(THREE, "3", DESKTOP);
  await page.click("#hint");
  await page.clock.install();
  const release = await holdBack(page, "solve");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#advice", "Thinking…");
  assert.deepEqual(await figures(page), ["3", "–", "–"]);
  assert.equal(await page.locator(".hinted").count(), 0);
  await page.clock.fastForward(10_000);
  await shows(page, "#advice", /^No answer came in 10 seconds/);
  await release();
  await page.getByRole("button", { name: "Try again" }).click();
  await shows(page, "#advice", "Slide 1 up.");
  assert(await page.isHidden("#retry"));
});

test("a game outlasts a stopped server, and can be won without it", async (t) => {
  let server = await serve();
  t.after(() => server.stop());
  const page = await openOn(t, server, THREE, "3");
  await press(page, ["ArrowLeft"]);

  await server.stop();
  await page.click("#deal button");
  await shows(page, "#problem", "The server cannot be reached.");
  await shows(page, "#played", "1");
  await page.focus("#start");
  await press(page, ["End", " "]);
  await shows(page, "#detail", "The server cannot be reached.");
  assert.deepEqual(await figures(page), ["No answer", "–", "–"]);
  await page.focus("#verdict");
  await press(page, ["ArrowDown", "ArrowUp", "ArrowUp", "ArrowLeft"]);
  await shows(page, "#advice", /^Solved in 5 moves/);

  server = await serve(new URL(server.url).host);
  await shows(page, "#distance", "3");
  await shows(page, "#played", "5");
  await shows(page, "#wasted", "2");
  assert.doesNotMatch(await page.innerText("main"), /reached|Try again/);
});

test("a server that allows little effort still answers", async (t) => {
  const server = await serve(undefined, "--max-effort", "1K");
  t.after(server.stop);
  const page = await openOn(t, server, THREE, "3");
  await page.fill("#start", HARD);
  await shows(page, "#detail", /not proved shortest/);
});

test("the static site needs its host only to load", async (t) => {
  const site = await host(SITE);
  const page = await openOn(t, site, THREE, "3").finally(site.stop);
  await page.fill("#start", "8672543.1");
  await shows(page, "#distance", "31");
});

test("a worker that cannot load is reported, and can be tried again", async (t) => {
  const site = await host(SITE);
  t.after(site.stop);
  const page = await openOn(t, site, THREE, "3", DESKTOP);
  await page.context().route("**/worker.js", (route) => route.abort());
  await page.reload();
  await shows(page, "#detail", /could not run/);
  await page.context().unroute("**/worker.js");
  await page.click("#retry");
  await shows(page, "#distance", "3");
});
