// The package's functions. slidebase.d.ts documents them, and engine.js wraps the WebAssembly.

/** @import { Options } from "./arguments.js" */
import {
  board,
  cells,
  isBoards,
  isPacked,
  isPackedGoals,
  moves,
  refusal,
  settings,
} from "./arguments.js";
import { call } from "./instance.js";

export { SlidebaseError } from "./error.js";
export { Game } from "./game.js";

const BASIC = ["shape", "metric", "effort"];
const QUERY = [...BASIC, "approx", "fields"];
const MOVES = [...BASIC, "convention", "order"];
const SOLVE = [...MOVES, "runs", "approx", "fields", "all"];
const CHECK = [...BASIC, "convention", "expect", "answerMarker", "extract", "fields"];
const DRAW = ["count", "n", "all", "each", "distance", "walk", "seed"];
const SAMPLE = [...BASIC, ...DRAW, "pairs", "packed", "notation", "blank"];

/** @param {unknown} start @param {unknown} goal @returns {[unknown, unknown]} */
const both = (start, goal) => [board(start, "start"), board(goal, "goal")];

/** Converts the keys from snake_case to camelCase. @param {object} fields */
function record(fields) {
  const camel = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, c) => c.toUpperCase());
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [camel(name), value]));
}

/** @param {unknown} start @param {unknown} goal @param {Options} [options] */
export function distance(start, goal, options = {}) {
  const given = settings(options, QUERY);
  const boards = both(start, goal);
  if (options.approx || options.fields) {
    return record(call((engine) => engine.query(...boards, given)));
  }
  return call((engine) => engine.distance(...boards, given));
}

/** @param {unknown} start @param {unknown} goal @param {Options} [options] */
export function solve(start, goal, options = {}) {
  const given = settings(options, SOLVE);
  const ask = (/** @type {string[]} */ ...more) =>
    record(call((engine) => engine.solve(...both(start, goal), [...given, ...more])));
  if (options.fields || options.all) return ask();
  if (options.approx) return ask("fields", "distance,solution,lower,upper");
  const { distance, solution } = ask("fields", "distance,solution");
  return distance < 0 ? null : solution;
}

/** @param {unknown} start @param {unknown} goal @param {Options} [options] */
export function bestMoves(start, goal, options = {}) {
  const given = [...settings(options, MOVES), "fields", "best_moves"];
  return record(call((engine) => engine.solve(...both(start, goal), given))).bestMoves;
}

/** @param {unknown} start @param {unknown} goal @param {unknown} answer @param {Options} [options] */
export function check(start, goal, answer, options = {}) {
  const given = settings(options, CHECK);
  return record(call((engine) => engine.check(...both(start, goal), moves(answer), given)));
}

/** @param {unknown} goal @param {Options} [options] */
export function sample(goal, options = {}) {
  settings(options, SAMPLE);
  const { pairs, packed, seed = Math.floor(Math.random() * 2 ** 53), ...rest } = options;
  const given = settings({ ...rest, seed }, SAMPLE);
  const drawn = record(
    call((engine) => engine.sample(board(goal, "goal"), !!pairs, !!packed, given)),
  );
  return drawn.goals ? drawn : drawn.boards;
}

/** @param {unknown} starts @param {unknown} goals @param {Options} [options] */
export function distances(starts, goals, options = {}) {
  const given = settings(options, BASIC);
  if (isPacked(starts)) {
    const packed = isPackedGoals(goals) ? cells(goals, "goals") : board(goals, "goal");
    return call((engine) => engine.packedDistances(cells(starts, "starts"), packed, given));
  }
  if (!Array.isArray(starts)) throw refusal("starts", starts, "an array or a typed array");
  const each = (/** @type {unknown[]} */ boards, /** @type {string} */ role) =>
    Array.from(boards, (one, row) => board(one, `row ${row}: ${role}`));
  const listed = isBoards(goals, starts) ? each(goals, "goal") : [board(goals, "goal")];
  return call((engine) => engine.listedDistances(each(starts, "start"), listed, given));
}

/** @param {unknown} given @param {Options} [options] */
export function rows(given, options = {}) {
  return call((engine) => engine.rows(board(given, "board"), settings(options, ["shape"])));
}

/** @param {unknown} start @param {unknown} goal @param {Options} [options] */
export function pair(start, goal, options = {}) {
  const given = settings(options, ["shape"]);
  const texts = call((engine) => engine.pair(...both(start, goal), given));
  return { start: JSON.parse(texts[0]), goal: JSON.parse(texts[1]) };
}
