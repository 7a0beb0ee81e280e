// The server's routes. It alone reads notations and knows distances.

/** @import { Board, Puzzle } from "./puzzle.js" */
import { format } from "./puzzle.js";

/**
 * Fails with a message fit to show. Empty options are left to the server's defaults.
 * @param {string} route
 * @param {Record<string, string>} required
 * @param {Record<string, string>} [options]
 */
async function get(route, required, options = {}) {
  const query = new URLSearchParams(required);
  for (const [name, value] of Object.entries(options)) if (value) query.set(name, value);
  const response = await fetch(`v1/${route}?${query}`).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw new Error(body?.error ?? `the server answered with status ${response.status}`);
}

/** @param {number[][]} rows @returns {Board} */
const fromRows = (rows) => ({ cells: rows.flat(), width: rows[0].length });

/** Reads any notation, or a goal's name. @param {string} board */
export async function read(board, shape = "") {
  return fromRows((await get("board", { board, notation: "list" }, { shape })).board);
}

/**
 * A random board at this distance, or at any if it is empty.
 * @param {Board} goal @param {string} metric
 */
export async function sample(goal, metric, distance = "") {
  const question = { goal: format(goal), metric, notation: "list" };
  return fromRows((await get("sample", question, { distance })).boards[0]);
}

/**
 * The tiles to slide, in order (`null` if there is no way), and the number of ways as short.
 * @param {Puzzle} puzzle
 * @returns {Promise<{tiles: number[] | null, count: number}>}
 */
export async function solve({ start, goal, metric }) {
  const question = { start: format(start), goal: format(goal), metric, convention: "number" };
  const { distance, solution, solution_count: count } = await get("solve", question);
  return { tiles: distance < 0 ? null : (solution.match(/\d+/g) ?? []).map(Number), count };
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));
