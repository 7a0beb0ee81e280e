// What the page asks. The library alone reads notations and knows distances.

/** @import { Board, Puzzle } from "./puzzle.js" */
/** @import { Outcome, Requests } from "./requests.js" */
/** @import { Solution } from "./solutions.js" */
import { sorted, tilesOf, usualTiles } from "./labels.js";
import { BLANK, blankOf, format } from "./puzzle.js";

/** Up to this many cells an answer is a lookup. Beyond, it may take a search. */
const LOOKUP_CELLS = 10;
/** The wait for a question that takes no search. A search ends with its effort, or when it is stopped. */
const QUICK_SECONDS = 10;
/** Far more than any board needs, and little enough to send in an address. */
const MAX_CHARACTERS = 5000;
/** What a program puts before a board, such as `start =`. */
const CAPTION = /^\s*[a-z][a-z_ ]*[=:]/i;

/**
 * The most that is spent unasked, while somebody waits. Up to 4x4 this proves all but the very
 * hardest boards; beyond, more would rarely prove one.
 * @param {Board} board
 */
export const usualEffort = (board) => (board.cells.length <= 16 ? "100M" : "10M");

/** @param {(number | string)[][]} rows @param {number | string} [blank] How they show it. @returns {Board} */
function fromRows(rows, blank = 0) {
  const cells = rows.flat().map((tile) => (tile === blank ? BLANK : String(tile)));
  return { cells, width: rows[0].length };
}

/** @param {Board} board @param {string[]} from @param {string[]} to @returns {Board} */
function renamed({ cells, width }, from, to) {
  return { cells: cells.map((tile) => to[from.indexOf(tile)] ?? tile), width };
}

/**
 * A puzzle's parameters. Its tiles are numbered from 1, since the library takes other numbers for a
 * typing mistake unless the goal shows one of them, which that of one row may not.
 * @param {Puzzle} puzzle
 */
function about({ start, goal, metric }) {
  const tiles = sorted([...new Set(tilesOf(start))]);
  const numbered = (/** @type {Board} */ board) => renamed(board, tiles, usualTiles(tiles.length));
  return { start: format(numbered(start)), goal: format(numbered(goal)), metric };
}

/** Reads a solution that says where the blank goes, such as `UL2D`. @param {Board} start @param {string} text */
function movesOf(start, text) {
  /** @type {Record<string, number>} */
  const strides = { U: -start.width, D: start.width, L: -1, R: 1 };
  let blank = blankOf(start);
  return [...text.matchAll(/([UDLR])(\d?)/g)].map(([, letter, tiles]) => {
    blank += strides[letter] * Number(tiles || 1);
    return blank;
  });
}

/**
 * @template T
 * @param {Outcome<any>} outcome @param {(body: any) => T} take @returns {Outcome<T>}
 */
const taken = ({ value, problem }, take) => ({ value: value && take(value), problem });

/**
 * @param {Requests} requests @param {string} route @param {Record<string, string>} texts
 * @param {string} [shape] Without it, the texts tell the shape. @returns {Outcome<any>}
 */
function readTexts(requests, route, texts, shape) {
  const long = Object.keys(texts).find((name) => texts[name].length > MAX_CHARACTERS);
  if (long) {
    const reason = `${long === "board" ? "" : `${long}: `}this text is too long to be one board`;
    return { problem: { kind: "refused", reason } };
  }
  const boards = Object.entries(texts).map(([name, text]) => [name, text.replace(CAPTION, "")]);
  const question = { ...Object.fromEntries(boards), notation: "list", ...(shape && { shape }) };
  return requests.get(route, question, QUICK_SECONDS);
}

/**
 * A board with the usual tiles, in any notation, or a goal's name.
 * @param {Requests} requests @param {string} board @param {string} [shape] @returns {Outcome<Board>}
 */
export function read(requests, board, shape) {
  if (board.trim() === "") return { problem: { kind: "refused", reason: "enter a board" } };
  return taken(readTexts(requests, "board", { board }, shape), (body) => fromRows(body.board));
}

/**
 * A start and a goal that may be valid only together: with other tiles, or with `?` in the goal.
 * @param {Requests} requests @param {{start: string, goal: string}} texts @param {string} [shape]
 * @returns {Outcome<{start: Board, goal: Board}>}
 */
export function readPair(requests, texts, shape) {
  return taken(readTexts(requests, "pair", texts, shape), ({ start, goal }) => {
    const blank = start.flat().includes(BLANK) ? BLANK : 0;
    return { start: fromRows(start, blank), goal: fromRows(goal, blank) };
  });
}

/**
 * A random board with the tiles of `goal`, which must have no `?`. Equal tiles are told apart.
 * @param {Requests} requests @param {Board} goal @param {string} metric
 * @param {{seed: string, distance?: string, walk?: string}} draw @returns {Outcome<Board>}
 */
export function sample(requests, goal, metric, draw) {
  const tiles = tilesOf(goal);
  const numbers = usualTiles(tiles.length);
  const numbered = { ...goal, cells: numbers.toSpliced(blankOf(goal), 0, BLANK) };
  const question = { goal: format(numbered), metric, effort: usualEffort(goal), notation: "list" };
  const outcome = requests.get("sample", { ...question, ...draw });
  return taken(outcome, (body) => renamed(fromRows(body.boards[0]), numbers, tiles));
}

/**
 * The best solution that this effort finds. With an effort of 0 it comes at once.
 * @param {Requests} requests @param {Puzzle} puzzle @param {string} effort @returns {Outcome<Solution>}
 */
export function solve(requests, puzzle, effort) {
  // To count the shortest solutions, a search would have to find them all.
  const isLookup = puzzle.start.cells.length <= LOOKUP_CELLS;
  const fields = isLookup ? "solution,lower,solution_count" : "solution,lower";
  const question = { ...about(puzzle), fields, approx: "true", effort };
  const outcome = requests.get("solve", question, effort === "0" ? QUICK_SECONDS : undefined);
  return taken(outcome, (body) => ({
    moves: body.lower < 0 ? null : movesOf(puzzle.start, body.solution),
    lower: body.lower,
    count: body.solution_count,
  }));
}

/**
 * The distance where it takes no search: -1 if there is no solution, and `null` if it is not known.
 * @param {Requests} requests @param {Puzzle} puzzle @returns {Outcome<{distance: number | null}>}
 */
export function glance(requests, puzzle) {
  const question = { ...about(puzzle), moves: "", effort: "0" };
  const outcome = requests.get("check", question, QUICK_SECONDS);
  return taken(outcome, (body) => ({ distance: body.optimal }));
}
