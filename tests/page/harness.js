// Starts both back ends and a browser, and opens pages that fail a test on any script or policy error.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { host, launchChromium } from "./tools.js";

export const SITE = fileURLToPath(new URL("../../js/site", import.meta.url));
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
const STILL = { reducedMotion: "reduce" };
/** Its one shortest solution slides 4 left, 5 up and 8 left. */
export const THREE = "start=123.46758&goal=last";
/** No shortest solution begins by sliding 6 down. */
export const TWENTY_TWO = "start=13524678.&goal=46758123.";
/** A 4x4 board whose rows take 20, 28 and 25 moves, and which takes 51 as a whole. */
export const FIFTY_ONE = "start=12+1+10+2/7+11+4+14/5+0+9+15/8+13+6+3&goal=last";
/** A 4x4 start that takes a real search. */
export const HARD = "6 13 7 10/8 9 11 0/15 2 12 5/14 3 1 4";
export const BOUNDS = /^\d+ to \d+$/;
export const CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
/** Only a test that fails waits this long. */
export const PATIENCE_MS = 60_000;

/** By name, each with its `url`. */
export const backEnds = {};
let browser;
let tabs;
let cache;

export async function serve(address = "127.0.0.1:0", ...flags) {
  assert(process.env.SLIDEBASE_BIN, "name the slidebase program in SLIDEBASE_BIN");
  const server = spawn(process.env.SLIDEBASE_BIN, ["serve", "--listen", address, ...flags], {
    env: { SLIDEBASE_DIR: cache },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const url = await new Promise((resolve, reject) => {
    createInterface(server.stdout).once("line", resolve);
    server.once("error", reject);
    server.once("exit", (status) => reject(new Error(`the server ended with status ${status}`)));
  });
  return { url, stop: () => server.kill("SIGKILL") && once(server, "exit") };
}

/** What the program prints for these arguments. */
export function run(...words) {
  const options = { env: { SLIDEBASE_DIR: cache }, encoding: "utf8" };
  return execFileSync(process.env.SLIDEBASE_BIN, words, options).trim();
}

before(async () => {
  // An empty cache, so that no table of the user's is found.
  cache = mkdtempSync(join(tmpdir(), "slidebase-page-"));
  backEnds.server = await serve();
  backEnds.worker = await host(SITE);
  browser = await launchChromium();
  tabs = await browser.newContext(STILL);
  // A window closes with its last tab.
  await tabs.newPage();
});

after(async () => {
  await browser?.close();
  for (const backEnd of Object.values(backEnds)) await backEnd.stop();
  if (cache) rmSync(cache, { recursive: true });
});

/**
 * Opens the page for one test, and waits until its headline is `distance`. With `options` it gets a
 * window of its own, which is slower to open, and whose clock and routes the test may change.
 */
export async function openOn(t, { url }, query, distance, options) {
  const page = await (options ? browser.newPage({ ...STILL, ...options }) : tabs.newPage());
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(new URL(`?${query}`, url).href);
  await shows(page, "#distance", distance);
  return page;
}

/** A test for each back end. It gets `openOn` for that one. */
export function onBoth(name, body) {
  for (const backEnd of ["server", "worker"]) {
    test(`${name} (${backEnd})`, (t) => body((...rest) => openOn(t, backEnds[backEnd], ...rest)));
  }
}

/** Waits until an element's whole text is this string, or matches this pattern. */
export async function shows(page, selector, text) {
  const literal = () => `^${text.replace(/[^\w\s]/g, "\\$&")}$`;
  const source = typeof text === "string" ? literal() : text.source;
  const matches = ([selector, source]) =>
    new RegExp(source).test(
      document.querySelector(selector)?.textContent.replaceAll("\u00a0", " "),
    );
  await page.waitForFunction(matches, [selector, source]).catch(async () => {
    assert.fail(`${selector} shows "${await page.textContent(selector)}", not ${text}`);
  });
}

/** Waits until the page has every answer that its headline needs. */
export const settled = (page) => page.waitForSelector("#verdict[aria-busy=false]");

export const tile = (page, board, number) =>
  page.locator(`${board} [aria-label^="Tile ${number},"]`);

/** The cell of a draft, counted from 0 in reading order. */
export const cell = (page, index) => page.locator("#cells input").nth(index);

/** The cells of a draft, with `-` for an empty one. */
export async function cells(page) {
  const values = (all) => all.map(({ value }) => value || "-").join(" ");
  return page.locator("#cells input").evaluateAll(values);
}

/** The tiles of a board that is drawn, with `_` for the blank. */
export async function drawn(page, board) {
  const texts = await page.locator(`${board} button`).allTextContents();
  return texts.map((text) => text || "_").join(" ");
}

/** The tiles in the strip of moves. */
export const chips = (page) => page.locator("#moves button").allTextContents();

/** The numbered list. */
export const steps = (page) => page.locator("#steps li").allTextContents();

/** Each tile is mirrored through the centre, for the goal `first`. */
export const reversed = (cells) =>
  Array.from({ length: cells }, (_, cell) => cells - 1 - cell).join(" ");

/** Waits until no search is running. */
export const searched = (page) =>
  page.waitForFunction(() => !/…$/.test(document.querySelector("#detail").textContent));

/** Presses each key in turn, and lets the page answer it before the next. */
export async function press(page, keys, check = () => {}) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
    await check();
  }
}

/** Presses arrow keys, such as `"Down Left"`. */
export function arrows(page, ways) {
  const keys = ways.split(" ").map((way) => `Arrow${way}`);
  return press(page, keys);
}

/** Empties a field with Backspace and types `text`, key by key. */
export async function retype(page, field, text, check) {
  await page.focus(field);
  await page.keyboard.press("Control+End");
  const erase = [...(await page.inputValue(field))].map(() => "Backspace");
  await press(page, [...erase, ...[...text].map((key) => (key === "\n" ? "Enter" : key))], check);
}

/** Holds back the questions that contain `part`, on either back end, until `release` is called. */
export async function holdBack(page, part) {
  await page.evaluate((part) => {
    const [{ fetch }, { postMessage }] = [window, Worker.prototype];
    const gate = Promise.withResolvers();
    const turn = (text) => (text.includes(part) ? gate.promise : Promise.resolve());
    window.release = gate.resolve;
    window.fetch = (url, init) =>
      turn(decodeURIComponent(url).replaceAll("+", " ")).then(() => fetch(url, init));
    Worker.prototype.postMessage = function (message) {
      turn(JSON.stringify(message)).then(() => postMessage.call(this, message));
    };
  }, part);
  return () => page.evaluate(() => window.release());
}

/** Gives the page this start, and holds back its first real search until `release` is called. */
export async function openUnsearched(open, start, goal, options) {
  const page = await open(THREE, "3", options);
  const release = await holdBack(page, "100K");
  await page.click(`#names [value=${goal}]`);
  await page.fill("#start", start);
  await shows(page, "#distance", BOUNDS);
  return { page, release };
}
