// Checks the types of a call's arguments. The Rust library validates their values.

import { SlidebaseError } from "./error.js";

/** @typedef {Record<string, unknown>} Options */

const SWITCHES = ["approx", "all", "each", "extract", "pairs", "packed"];

/** @param {unknown} value @returns {value is ArrayLike<unknown>} */
const isList = (value) => Array.isArray(value) || isTyped(value);

/** @param {unknown} value @returns {value is ArrayLike<number>} */
const isTyped = (value) => ArrayBuffer.isView(value) && "length" in value;

/** Whether these are the cells of boards side by side. @param {unknown} value @returns {value is ArrayLike<number>} */
export const isPacked = (value) =>
  isTyped(value) || (Array.isArray(value) && typeof value[0] === "number");

/** A plain array with one blank is a single goal, whose length tells the shape. @param {unknown} value @returns {value is ArrayLike<number>} */
export const isPackedGoals = (value) =>
  isTyped(value) || (Array.isArray(value) && value.indexOf(0) !== value.lastIndexOf(0));

/** @param {string} place @param {unknown} value @param {string} wanted */
export function refusal(place, value, wanted) {
  const isPlain = value === null || ["number", "boolean", "undefined"].includes(typeof value);
  const kind = Array.isArray(value) ? "an array" : `this ${typeof value}`;
  const reason = `${isPlain ? value : kind} is not ${wanted}`;
  return new SlidebaseError(`${place}: ${reason}`, "input", reason);
}

/** Keeps a string, and flattens an array. @param {unknown} value @param {string} place */
export function board(value, place) {
  if (typeof value === "string") return value;
  if (!isList(value)) throw refusal(place, value, "a board: give a string or an array");
  if (!isList(value[0])) return asText([Array.from(value)]) ?? { cells: cells(value, place) };
  const width = value[0].length;
  const rows = Array.from(value, (row) => {
    if (isList(row) && row.length === width) return Array.from(row);
    throw new SlidebaseError(`${place}: the rows differ in length`);
  });
  return asText(rows) ?? { cells: cells(rows.flat(), place), cols: width };
}

/**
 * A board as text, if bytes cannot hold it: it has tiles above 255, letters, "_" or "?".
 * @param {unknown[][]} rows
 */
function asText(rows) {
  const isByte = (/** @type {unknown} */ cell) => typeof cell === "number" && cell <= 255;
  if (rows.every((row) => row.every(isByte))) return undefined;
  const all = rows.flat();
  const blanks = all.filter((cell) => typeof cell === "string" && /^[_.xX*?]$/.test(cell)).length;
  const isTile = (/** @type {unknown} */ cell) =>
    typeof cell === "string"
      ? /^[a-wyz]$/i.test(cell)
      : Number.isInteger(cell) && Number(cell) >= 0;
  const tiles = all.filter(isTile).length;
  const isBoard = blanks + tiles === all.length && (blanks > 0 || all.includes(0));
  return isBoard ? `[${rows.join("/")}]` : undefined;
}

/**
 * Converts to bytes. Rejects values such as 257 or 1.5, which a plain copy would turn into 1.
 * @param {ArrayLike<unknown>} list @param {string} place
 */
export function cells(list, place) {
  if (list instanceof Uint8Array) return list;
  const bytes = new Uint8Array(list.length);
  for (let at = 0; at < list.length; at++) {
    const cell = list[at];
    if (typeof cell === "number") bytes[at] = cell;
    if (bytes[at] !== cell) throw refusal(`${place}: cell ${at}`, cell, "a tile");
  }
  return bytes;
}

/** Whether this is an array of goals, and not one goal. @param {unknown} value @param {any[]} starts @returns {value is unknown[]} */
export function isBoards(value, starts) {
  if (!Array.isArray(value) || typeof value[0] === "number" || value[0]?.length === 1) return false;
  if (!isList(value[0]) || isList(value[0][0])) return true;
  // Arrays of cells are the rows of one board, unless each has a blank or is as long as a start.
  const size = Array.from(starts[0] ?? []).flat().length;
  const isBoard = (/** @type {any} */ row) => row?.includes?.(0) || row?.length === size;
  return value.length === starts.length && value.every(isBoard);
}

/** @param {unknown} value */
export function moves(value) {
  if (typeof value === "string") return value;
  if (!isList(value)) throw refusal("moves", value, "a string or an array");
  const texts = Array.from(value, (move, at) => {
    if (typeof move === "string" || typeof move === "number") return move;
    throw refusal(`moves: item ${at}`, move, "a move");
  });
  return texts.join(", ");
}

/**
 * Flattens options to strings: `[name, value, name, value, ...]`. Rejects unknown names, so that a
 * typo cannot silently change an answer.
 * @param {Options} options @param {string[]} known
 */
export function settings(options, known) {
  if (typeof options !== "object" || options === null || isList(options)) {
    throw refusal("options", options, "an object");
  }
  const texts = [];
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name)) {
      throw new SlidebaseError(`there is no option \`${name}\` here: use ${known.join(", ")}`);
    }
    if (value !== undefined) texts.push(name.replace(/[A-Z]/g, dashed), text(name, value));
  }
  return texts;
}

/** @param {string} capital */
const dashed = (capital) => `-${capital.toLowerCase()}`;

/** @param {string} name @param {unknown} value */
function text(name, value) {
  if (Array.isArray(value)) {
    if (name === "shape") return value.join("x");
    if (name === "distance") return value.join("..");
    if (name === "fields") return value.join().replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);
  }
  if (SWITCHES.includes(name) && typeof value !== "boolean") {
    throw refusal(`\`${name}\``, value, "true or false");
  }
  if (name === "seed" && typeof value === "number" && !Number.isSafeInteger(value)) {
    throw refusal("`seed`", value, "a safe integer: give a larger one as a bigint");
  }
  if (["string", "number", "bigint", "boolean"].includes(typeof value)) return String(value);
  throw refusal(`\`${name}\``, value, "a value for this option");
}
