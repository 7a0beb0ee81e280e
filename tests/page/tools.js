// Browsers, and a host for static files.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The program that the variable names, or else the first of these on PATH. */
export function findProgram(variable, names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert(path, `put ${names[0]} on PATH, or name it in ${variable}`);
  return path;
}

export function launchChromium() {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** Serves a folder under a sub-path, with no header but the type. */
export async function host(folder, address = "127.0.0.1:0") {
  const base = "/some/path/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(base.length) || "index.html";
    const content =
      pathname.startsWith(base) && (await readFile(join(folder, name)).catch(() => {}));
    response.writeHead(content ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "text/plain",
    });
    response.end(content || "");
  });
  await once(server.listen(address.split(":")[1], "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${base}`, stop };
}
