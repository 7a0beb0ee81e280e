// What is written on the tiles: the usual numbers, other numbers or letters, which may repeat.

/** @import { Board } from "./puzzle.js" */
import { ANY, BLANK } from "./puzzle.js";

const { compare } = new Intl.Collator("en", { numeric: true });

/** @param {string[]} tiles */
export const sorted = (tiles) => tiles.toSorted(compare);

/** The tiles that a board names, in reading order. @param {Board} board */
export const tilesOf = ({ cells }) => cells.filter((tile) => tile !== BLANK && tile !== ANY);

/** The numbers from 1. @param {number} count */
export const usualTiles = (count) => Array.from({ length: count }, (_, at) => String(at + 1));

/** Whether a board has the usual numbers, and so suits every other such board. @param {Board} board */
export function isUsual(board) {
  return without(usualTiles(board.cells.length - 1), board.cells).length === 0;
}

/** @param {Board} board */
export function hasRepeats(board) {
  const tiles = tilesOf(board);
  return new Set(tiles).size < tiles.length;
}

/** What is left of `tiles`, when each of the `others` takes away one equal tile. @param {string[]} tiles @param {string[]} others */
export function without(tiles, others) {
  const left = [...tiles];
  for (const other of others) {
    if (left.includes(other)) left.splice(left.indexOf(other), 1);
  }
  return left;
}

/** One board that matches a goal, made of the start's tiles. @param {Board} goal @param {Board} start @returns {Board} */
export function completed(goal, start) {
  const unnamed = without(start.cells, goal.cells);
  return { ...goal, cells: goal.cells.map((tile) => (tile === ANY && unnamed.pop()) || tile) };
}
