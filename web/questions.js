// What the page asks. The library alone reads notations and knows distances.

/** @import { Way } from "./game.js" */
/** @import { Board, Puzzle } from "./puzzle.js" */
/** @import { Outcome, Requests } from "./requests.js" */
import { format } from "./puzzle.js";

/** Up to this many cells an answer is a lookup. Beyond, it may take a search. */
const LOOKUP_CELLS = 10;
const LOOKUP_SECONDS = 10;
const SEARCH_SECONDS = 60;

/** @param {Board} board */
const isLookup = (board) => board.cells.length <= LOOKUP_CELLS;

/** @param {Board} board */
const patience = (board) => (isLookup(board) ? LOOKUP_SECONDS : SEARCH_SECONDS);

/**
 * Every search must end while somebody waits. Up to 4x4 this proves all but the very hardest boards;
 * beyond, more would rarely prove one.
 * @param {Board} board
 */
const effort = (board) => (board.cells.length <= 16 ? "100M" : "10M");

/** @param {number[][]} rows @returns {Board} */
const fromRows = (rows) => ({ cells: rows.flat(), width: rows[0].length });

/** @param {Puzzle} puzzle */
const about = ({ start, goal, metric }) => ({ start: format(start), goal: format(goal), metric });

/**
 * @template T
 * @param {Outcome<any>} outcome @param {(body: any) => T} take @returns {Outcome<T>}
 */
const taken = ({ value, problem }, take) => ({ value: value && take(value), problem });

/**
 * A board in any notation, or a goal's name. Without a shape, the text tells it.
 * @param {Requests} requests @param {string} board @param {string} [shape]
 */
export function read(requests, board, shape) {
  const question = { board, notation: "list", ...(shape && { shape }) };
  return taken(requests.get("board", question, LOOKUP_SECONDS), (body) => fromRows(body.board));
}

/**
 * A random board at this distance, or at any if it is empty.
 * @param {Requests} requests @param {Board} goal @param {string} metric
 * @param {{distance: string, seed: string}} draw
 */
export function sample(requests, goal, metric, { distance, seed }) {
  const question = { goal: format(goal), metric, seed, effort: effort(goal), notation: "list" };
  const outcome = requests.get(
    "sample",
    { ...question, ...(distance && { distance }) },
    patience(goal),
  );
  return taken(outcome, (body) => fromRows(body.boards[0]));
}

/** The best way that can be found. @param {Requests} requests @param {Puzzle} puzzle @returns {Outcome<Way>} */
export function solve(requests, puzzle) {
  // To count the shortest solutions, a search would have to find them all.
  const fields = isLookup(puzzle.start) ? "solution,lower,solution_count" : "solution,lower";
  const options = { fields, convention: "number", approx: "true", effort: effort(puzzle.start) };
  const question = { ...about(puzzle), ...options };
  return taken(requests.get("solve", question, patience(puzzle.start)), (body) => ({
    tiles: body.lower < 0 ? null : (body.solution.match(/\d+/g) ?? []).map(Number),
    lower: body.lower,
    count: body.solution_count,
  }));
}

/**
 * The distance where it takes no search: -1 if there is no way, and `null` if it is not known.
 * @param {Requests} requests @param {Puzzle} puzzle @returns {Outcome<{distance: number | null}>}
 */
export function glance(requests, puzzle) {
  const question = { ...about(puzzle), moves: "", effort: "0" };
  const outcome = requests.get("check", question, patience(puzzle.start));
  return taken(outcome, (body) => ({ distance: body.optimal }));
}
