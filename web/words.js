// Numbers, shapes, moves and the library's reasons, in the page's words.

/** @import { Board } from "./puzzle.js" */
import { direction, pushed } from "./puzzle.js";

/** @type {Record<string, string>} */
export const GOAL_WORDS = {
  last: "blank last",
  first: "blank first",
  spiral: "spiral",
  snail: "spiral",
};

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Writes `3x4` as `3 × 4`. @param {string} text */
export const withTimes = (text) => text.replace(/\b(\d+)x(\d+)\b/g, "$1\u00a0×\u00a0$2");

/** The library quotes input between backticks, and that is kept as it was typed. @param {string} reason */
export function sentence(reason) {
  const parts = reason.split(/`(.[^`]*)`/);
  const text = parts.map((part, at) => (at % 2 ? `“${part}”` : withTimes(part))).join("");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** `5 up`, or `5, 6 and 7 left`. @param {Board} board @param {number} move */
export function movement(board, move) {
  const tiles = pushed(board, move).map((cell) => board.cells[cell]);
  const others = tiles.slice(0, -1).join(", ");
  return `${others && `${others} and `}${tiles.at(-1)} ${direction(board, move)}`;
}

/** `slide 5 up`, or `push 5, 6 and 7 left`. @param {Board} board @param {number} move */
export function instruction(board, move) {
  return `${pushed(board, move).length > 1 ? "push" : "slide"} ${movement(board, move)}`;
}

/** Where the blank goes, as the program writes it: `R`, or `R2` for a push of two. @param {Board} board @param {number} move */
export function blankLetter(board, move) {
  const letter = { up: "D", down: "U", left: "R", right: "L" }[direction(board, move) ?? "up"];
  const { length } = pushed(board, move);
  return length > 1 ? `${letter}${length}` : letter;
}
