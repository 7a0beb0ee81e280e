// Starts the server and a browser, and opens pages that fail a test on any script or policy error.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

let server;
let browser;
let origin;
let cache;

function findChromium() {
  const paths = process.env.PATH.split(delimiter).flatMap((directory) =>
    ["chromium", "chromium-browser"].map((name) => join(directory, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(path, "put chromium on PATH, or name it in CHROMIUM");
  return path;
}

before(async () => {
  assert(process.env.SLIDEBASE_BIN, "name the slidebase program in SLIDEBASE_BIN");
  // An empty cache, so that no 12-cell table of the user's is found.
  cache = mkdtempSync(join(tmpdir(), "slidebase-page-"));
  server = spawn(process.env.SLIDEBASE_BIN, ["serve", "--listen", "127.0.0.1:0"], {
    env: { SLIDEBASE_DIR: cache },
    stdio: ["ignore", "pipe", "ignore"],
  });
  origin = await new Promise((resolve, reject) => {
    createInterface(server.stdout).once("line", resolve);
    server.once("error", reject);
    server.once("exit", (status) => reject(new Error(`the server ended with status ${status}`)));
  });
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
});

after(async () => {
  await browser?.close();
  server?.kill();
  if (cache) rmSync(cache, { recursive: true });
});

/** Opens the page with this query for one test. */
export async function open(t, query, options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(new URL(`/?${query}`, origin).href);
  return page;
}

/** Waits until an element's whole text is this string, or matches this pattern. */
export async function shows(page, selector, text) {
  const literal = () => new RegExp(`^${text.replace(/[^\w\s]/g, "\\$&")}$`);
  const hasText = typeof text === "string" ? literal() : text;
  await page
    .locator(selector, { hasText })
    .waitFor({ state: "attached" })
    .catch(async () => {
      assert.fail(`${selector} shows "${await page.textContent(selector)}", not ${text}`);
    });
}

/**
 * Holds back requests whose decoded URL contains `part`. `asked()` settles when one is made, and
 * `release()` when the page has read its answer and acted on it.
 */
export async function holdBack(page, part) {
  await page.evaluate((part) => {
    const { fetch } = window;
    const [asked, gate, read] = [0, 1, 2].map(() => Promise.withResolvers());
    window.held = { asked, gate, read, busy: 0 };
    window.fetch = async (url) => {
      const isHeld = decodeURIComponent(url).replaceAll("+", " ").includes(part);
      if (isHeld) {
        asked.resolve();
        await gate.promise;
      }
      window.held.busy++;
      const response = await fetch(url);
      const body = await response.json();
      // A task runs only after all that the page does at once with the answer.
      setTimeout(() => {
        window.held.busy--;
        if (isHeld) read.resolve();
      });
      return { ok: response.ok, status: response.status, json: async () => body };
    };
  }, part);
  return {
    asked: () => page.evaluate(() => window.held.asked.promise),
    release: () =>
      page.evaluate(async () => {
        window.held.gate.resolve();
        await window.held.read.promise;
        while (window.held.busy) await new Promise((resolve) => setTimeout(resolve));
      }),
  };
}
