// Boards and moves, as plain values. A move is named by the tile that is pushed.

/** @typedef {{cells: number[], width: number}} Board In reading order; 0 is the blank. */
/** @typedef {{start: Board, goal: Board, metric: string}} Puzzle */
/** @typedef {"up" | "down" | "left" | "right"} Direction */

/** @param {Board} board */
export const height = ({ cells, width }) => cells.length / width;

/** @param {Board} board */
export const shapeOf = (board) => `${height(board)}x${board.width}`;

/** @param {Board} board */
export function rows(board) {
  const { cells, width } = board;
  return Array.from({ length: height(board) }, (_, y) => cells.slice(y * width, (y + 1) * width));
}

/** This notation carries the shape. @param {Board} board */
export function format(board) {
  const lines = rows(board).map((row) => row.join(" "));
  return lines.join("/");
}

/** @param {Board} a @param {Board} b */
export const isSame = (a, b) => format(a) === format(b);

/** Whether a goal is written as a name, such as `last`. @param {string} text */
export const isName = (text) => /^\s*[a-z]+\s*$/i.test(text);

/** @param {Board} board @param {number} tile */
function place({ cells, width }, tile) {
  const index = cells.indexOf(tile);
  return { x: index % width, y: Math.floor(index / width) };
}

/** @param {Board} board @param {number} a @param {number} b @returns {Board} */
export function swap({ cells, width }, a, b) {
  return { cells: cells.map((tile) => (tile === a ? b : tile === b ? a : tile)), width };
}

/**
 * Where a tile can slide, if it is in line with the blank.
 * @param {Board} board @param {number} tile @returns {Direction | undefined}
 */
export function direction(board, tile) {
  const [from, to] = [place(board, tile), place(board, 0)];
  if (from.y === to.y && from.x !== to.x) return from.x < to.x ? "right" : "left";
  if (from.x === to.x && from.y !== to.y) return from.y < to.y ? "down" : "up";
  return undefined;
}

/** The tiles that go along with this one, nearest the blank first. @param {Board} board @param {number} tile */
export function pushed(board, tile) {
  const way = direction(board, tile);
  if (!way) return [];
  const { cells, width } = board;
  const stride = { up: width, down: -width, left: 1, right: -1 }[way];
  const blank = cells.indexOf(0);
  const length = (cells.indexOf(tile) - blank) / stride;
  return Array.from({ length }, (_, i) => cells[blank + (i + 1) * stride]);
}

/** @param {Board} board @param {number} tile */
export const slide = (board, tile) => pushed(board, tile).reduce((b, t) => swap(b, t, 0), board);

/** The tile beside the blank that can slide this way. @param {Board} board @param {string} way */
export function neighbour(board, way) {
  return board.cells.find((t) => direction(board, t) === way && pushed(board, t).length === 1);
}

/**
 * Two tiles to swap in an unsolvable start. Any two would do; these put one in its place if possible.
 * @param {Puzzle} puzzle
 */
export function repair({ start, goal }) {
  const pairs = start.cells.map((tile, i) => [tile, goal.cells[i]]);
  const pair = pairs.findLast(([a, b]) => a && b && a !== b) ?? [1, 2];
  return pair.sort((a, b) => a - b);
}
