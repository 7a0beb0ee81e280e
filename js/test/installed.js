// The package under test: the one installed in the folder that SLIDEBASE_APP names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const APP = process.env.SLIDEBASE_APP;
assert(APP && process.env.SLIDEBASE_BIN, "run .ci/js, which installs the package");

const entry = createRequire(join(APP, "app.js")).resolve("slidebase");
export const slidebase = await import(pathToFileURL(entry));

/** Runs the command line, with no table files. */
export function command(...words) {
  const env = { SLIDEBASE_DIR: APP };
  const { stdout, stderr } = spawnSync(process.env.SLIDEBASE_BIN, words, { env, encoding: "utf8" });
  return { lines: stdout.split("\n").slice(0, -1), error: stderr.trim() };
}
