// Boards of 12 cells that are as far from their goal as any.

/** @import { Board } from "./puzzle.js" */
import { blankOf, height, place, slide } from "./puzzle.js";

/**
 * By the longer side and the metric, for the goal `last` on 3x4 and 2x6. Each is from
 * `slidebase sample --goal last --distance max`.
 * @type {Record<number, Record<string, number[]>>}
 */
const FARTHEST = {
  4: { stm: [0, 8, 2, 1, 11, 3, 10, 5, 4, 7, 6, 9], mtm: [0, 8, 2, 1, 11, 6, 7, 5, 3, 4, 10, 9] },
  6: { stm: [0, 6, 4, 3, 8, 1, 11, 5, 10, 9, 2, 7], mtm: [0, 6, 4, 3, 2, 1, 11, 10, 5, 9, 8, 7] },
};

/**
 * One of the farthest boards if the goal's blank is in a corner. Otherwise it is one for the goal
 * whose blank has been moved to the nearest corner.
 * @param {Board} goal @param {string} metric @returns {Board | undefined}
 */
export function farBoard(goal, metric) {
  if (goal.cells.length !== 12) return undefined;
  const [{ width }, { x, y }] = [goal, place(goal, blankOf(goal))];
  const [columns, rows] = [towardsNearerEnd(x, width), towardsNearerEnd(y, height(goal))];
  // The cells as they are read on a board that is turned to be wide, with that corner last.
  const order =
    width > height(goal)
      ? rows.flatMap((row) => columns.map((column) => row * width + column))
      : columns.flatMap((column) => rows.map((row) => row * width + column));
  const corner = order[order.length - 1];
  const cornered = slide(slide(goal, y * width + (corner % width)), corner);
  const numbers = FARTHEST[Math.max(width, height(goal))][metric];
  const home = (/** @type {number} */ cell) => order[numbers[order.indexOf(cell)] - 1] ?? corner;
  return { width, cells: goal.cells.map((_, cell) => cornered.cells[home(cell)]) };
}

/** The numbers below `length`, so that they end on the side that is nearer to `at`. @param {number} at @param {number} length */
function towardsNearerEnd(at, length) {
  const numbers = [...Array(length).keys()];
  return 2 * at < length - 1 ? numbers.reverse() : numbers;
}
