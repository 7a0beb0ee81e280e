// Boards and moves, as plain values. Tiles may be equal, so a move is named by a cell: that of the
// tile which is pushed, where the blank then is.

/** @typedef {{cells: string[], width: number}} Board What is written in each cell, in reading order. */
/** @typedef {{start: Board, goal: Board, metric: string}} Puzzle */
/** @typedef {"up" | "down" | "left" | "right"} Direction */

export const BLANK = "_";
/** In a goal, this stands for any tile or the blank. */
export const ANY = "?";

/** The most rows or columns that a board may have. */
export const MAX_LENGTH = 10;
const LENGTHS = Array.from({ length: MAX_LENGTH - 1 }, (_, at) => at + 2);
export const SHAPES = LENGTHS.flatMap((rows) => LENGTHS.map((columns) => `${rows}x${columns}`));

/** @param {string} shape Such as `3x4`. */
export function dimensions(shape) {
  const [rows, columns] = shape.split("x").map(Number);
  return { rows, columns };
}

/** @param {Board} board */
export const height = ({ cells, width }) => cells.length / width;

/** @param {Board} board */
export const shapeOf = (board) => `${height(board)}x${board.width}`;

/** @param {Board} board */
export function rows(board) {
  const { cells, width } = board;
  return Array.from({ length: height(board) }, (_, y) => cells.slice(y * width, (y + 1) * width));
}

/** This notation carries the shape. The blank is 0, except among letters or beside a tile 0. @param {Board} board */
export function format(board) {
  const lines = rows(board).map((row) => row.join(" "));
  const text = lines.join("/");
  return /[a-z]|\b0\b/i.test(text) ? text : text.replace(BLANK, "0");
}

/** @param {Board} a @param {Board} b */
export const isSame = (a, b) => format(a) === format(b);

/** @param {Board} board @param {Board} goal */
export function matches(board, goal) {
  return goal.cells.every((tile, cell) => tile === ANY || tile === board.cells[cell]);
}

/** Whether some cell takes any tile. @param {{cells: (string | undefined)[]}} goal */
export const isPartial = ({ cells }) => cells.includes(ANY);

/** Equal for equal puzzles. @param {Puzzle} puzzle */
export const puzzleKey = ({ start, goal, metric }) => [format(start), format(goal), metric].join();

/** Whether a goal is written as a name, such as `last`. @param {string} text */
export const isName = (text) => /^\s*(last|first|spiral|snail)\s*$/i.test(text);

/** @param {Board} board */
export const blankOf = ({ cells }) => cells.indexOf(BLANK);

/** @param {Board} board @param {number} cell */
export const place = ({ width }, cell) => ({ x: cell % width, y: Math.floor(cell / width) });

/** @param {Board} board @param {number} a @param {number} b @returns {Board} */
export function swap({ cells, width }, a, b) {
  return { cells: cells.with(a, cells[b]).with(b, cells[a]), width };
}

/**
 * Where the tile in a cell can slide, if it is in line with the blank.
 * @param {Board} board @param {number} cell @returns {Direction | undefined}
 */
export function direction(board, cell) {
  const [from, to] = [place(board, cell), place(board, blankOf(board))];
  if (from.y === to.y && from.x !== to.x) return from.x < to.x ? "right" : "left";
  if (from.x === to.x && from.y !== to.y) return from.y < to.y ? "down" : "up";
  return undefined;
}

/** The cells whose tiles a move slides, nearest the blank first. @param {Board} board @param {number} move */
export function pushed(board, move) {
  const towards = direction(board, move);
  if (!towards) return [];
  const stride = { up: board.width, down: -board.width, left: 1, right: -1 }[towards];
  const blank = blankOf(board);
  return Array.from({ length: (move - blank) / stride }, (_, i) => blank + (i + 1) * stride);
}

/** @param {Board} board @param {number} move */
export function slide(board, move) {
  return pushed(board, move).reduce((next, cell) => swap(next, cell, blankOf(next)), board);
}

/** The moves that send tiles this way, the shortest first. @param {Board} board @param {string} [towards] */
export function movesTowards(board, towards) {
  const moves = [...board.cells.keys()].filter((cell) => direction(board, cell) === towards);
  return moves[0] < blankOf(board) ? moves.reverse() : moves;
}

/** This board, and those that one push along a move's row or column leads to. @param {Board} board @param {number} move */
export function boardsInLine(board, move) {
  const blank = place(board, blankOf(board));
  const axis = blank.y === place(board, move).y ? "y" : "x";
  const line = [...board.cells.keys()].filter((cell) => place(board, cell)[axis] === blank[axis]);
  return line.map((cell) => slide(board, cell));
}

/** Each move with the board that it is made on. @param {Board} start @param {number[]} moves */
export function replay(start, moves) {
  let board = start;
  return moves.map((move) => {
    const step = { board, move };
    board = slide(board, move);
    return step;
  });
}

/**
 * The cells of two tiles to swap in an unsolvable start. Any two would do, but these put one in its
 * place if possible.
 * @param {Puzzle} puzzle
 */
export function repair({ start, goal }) {
  const filled = [...start.cells.keys()].filter((cell) => cell !== blankOf(start));
  const pairs = filled.map((cell) => [cell, start.cells.indexOf(goal.cells[cell])]);
  return pairs.findLast(([a, b]) => a !== b && filled.includes(b)) ?? filled.slice(0, 2);
}
