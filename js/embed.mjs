// Writes a WebAssembly module as a JavaScript one: `node embed.mjs MODULE.wasm > wasm.js`.
//
// With its bytes in a script, the package needs no fetch, no top-level await and no bundler plugin.
// Each byte is one character, since base64 would be a third larger after gzip. The commonest bytes
// get the characters that take least room in UTF-8.

import { readFileSync } from "node:fs";

const bytes = readFileSync(process.argv[2]);
const counts = new Uint32Array(256);
for (const byte of bytes) counts[byte]++;

const RESERVED = ['"', "\\", "\n", "\r"].map((character) => character.charCodeAt(0));
const codes = [...Array(256 + RESERVED.length).keys()].filter((code) => !RESERVED.includes(code));
const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
const byteOf = new Uint8Array(codes.length + RESERVED.length);
const characterOf = [];
for (const [rank, byte] of commonest.entries()) {
  byteOf[codes[rank]] = byte;
  characterOf[byte] = String.fromCharCode(codes[rank]);
}

process.stdout.write(`export function wasm() {
  const byteOf = Uint8Array.of(${byteOf});
  const text = "${Array.from(bytes, (byte) => characterOf[byte]).join("")}";
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = byteOf[text.charCodeAt(at)];
  return bytes;
}
`);
