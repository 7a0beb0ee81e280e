// The installed package as its users load it: in Node, a page, a worker, a bundle and TypeScript.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { host, launchChromium } from "../../tests/page/tools.js";
import { APP } from "./installed.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: APP, stdio: ["ignore", 2, 2] });
const tool = (name) => here(`../../tests/page/node_modules/.bin/${name}`);

let browser;
before(async () => {
  cpSync(here("app"), APP, { recursive: true });
  browser = await launchChromium();
});
after(() => browser?.close());

/** What the page in this folder finds, by itself and in its worker. */
async function findings(folder) {
  const site = await host(folder);
  const page = await browser.newPage();
  try {
    await page.goto(site.url);
    return await page.textContent("output", { timeout: 60_000 });
  } finally {
    site.stop();
  }
}

test("the tarball is at most 350 kB", () => {
  assert(statSync(join(APP, "slidebase.tgz")).size <= 350_000);
});

test("the manual's examples give what their comments say", () => {
  const manual = readFileSync(join(APP, "node_modules/slidebase/README.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert(examples.length > 0);
  for (const example of examples) {
    const code = example
      .replace(/^(.*); \/\/ throws (.*)$/gm, "assert.throws(() => $1, { message: $2 });")
      .replace(/^(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
    writeFileSync(join(APP, "example.js"), `import assert from "node:assert/strict";\n${code}`);
    run(process.execPath, "example.js");
  }
});

test("it still works after a call has run out of memory", () => {
  run(process.execPath, "--wasm-max-mem-pages=64", "small-memory.js");
});

test("its types fit their uses, and refuse misuses", () => {
  run(tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "types.ts");
});

test("a bundle runs in a page and in a worker", async () => {
  run(tool("vite"), "build", "--base", "./", "--logLevel", "warn");
  assert.equal(await findings(join(APP, "dist")), "22 RDR");
});

test("its own files run in a page and in a worker", async () => {
  // A worker has no import map, so without a bundler the package goes by its path.
  for (const file of ["page.js", "worker.js"].map((name) => join(APP, name))) {
    const path = '"./node_modules/slidebase/index.js"';
    writeFileSync(file, readFileSync(file, "utf8").replace('"slidebase"', path));
  }
  assert.equal(await findings(APP), "22 RDR");
});
