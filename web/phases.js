// The phases in which a person solves a puzzle: one row after another, and the last two together.

/** @import { Board } from "./puzzle.js" */
import { hasRepeats } from "./labels.js";
import { ANY, blankOf, height, matches, place } from "./puzzle.js";

/**
 * @typedef {object} Phase
 * @property {Board} goal It has the rows of the earlier phases too.
 * @property {number} [row] The row that it adds, from 1. The phase of the last two has none.
 */

/** The first phase that this board has not finished. @param {Board} board @param {Board} whole The puzzle's goal. @returns {Phase} */
export function nextPhase(board, whole) {
  const order = rowOrder(whole);
  for (const [at, row] of order.entries()) {
    const isKept = (/** @type {number} */ cell) =>
      order.slice(0, at + 1).includes(place(whole, cell).y);
    const goal = { ...whole, cells: whole.cells.map((tile, cell) => (isKept(cell) ? tile : ANY)) };
    // The library takes equal tiles for a typing mistake, unless the goal shows some too.
    const isAccepted = hasRepeats(goal) || !hasRepeats(board);
    if (isAccepted && !matches(board, goal)) return { goal, row: row + 1 };
  }
  return { goal: whole };
}

/** The rows that are solved singly: from the top, and then from the bottom, so that the blank's row is left. @param {Board} goal */
function rowOrder(goal) {
  const rows = [...Array(height(goal)).keys()];
  const blank = blankOf(goal);
  const above = blank < 0 ? rows.length : place(goal, blank).y;
  return [...rows.slice(0, above), ...rows.slice(above).reverse()].slice(0, -2);
}
