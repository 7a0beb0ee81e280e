// The numbered list of moves. Somebody may be following it on a real puzzle, and then it must not
// change under them.

/** @import { Game } from "./game.js" */
import { format, puzzleKey } from "./puzzle.js";

/** @typedef {{key: string, moves: number[]}} Listing Lists with one key solve the same task. */

/**
 * The moves from the start to the game's aim: those that were played before it was taken, and then
 * the best ones.
 * @param {Game} game @returns {Listing | undefined}
 */
function bestListing(game) {
  const { from, solutions } = game.aim;
  const before = game.moves.slice(0, from);
  const moves = solutions.best(game.line[from].board)?.moves;
  const key = [puzzleKey(game.puzzle), format(solutions.goal), before].join();
  return moves ? { key, moves: [...before, ...moves] } : undefined;
}

/** The list to show. @param {Game} game */
export function shownListing(game) {
  const best = bestListing(game);
  return best && best.key === game.followed?.key ? game.followed : best;
}

/** The list to offer instead of that. @param {Game} game */
export function shorterListing(game) {
  const best = bestListing(game);
  return Number(best?.moves.length) < Number(shownListing(game)?.moves.length) ? best : undefined;
}
