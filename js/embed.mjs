// Writes a WebAssembly module as a JavaScript one: `node embed.mjs MODULE.wasm > wasm.js`.
//
// With its bytes in a script, the package needs no fetch, no top-level await and no bundler plugin.
// Each byte is one character, since base64 would be a third larger after gzip.

import { readFileSync } from "node:fs";

/** @type {Record<string, string>} */
const ESCAPES = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r" };
const text = readFileSync(process.argv[2], "latin1").replace(/["\\\n\r]/g, (c) => ESCAPES[c]);

process.stdout.write(`export function wasm() {
  const text = "${text}";
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
`);
