// The numbered list of moves. Somebody may be following it on a real puzzle, and then it must not
// change under them.

/** @import { Game } from "./game.js" */
import { format, puzzleKey } from "./puzzle.js";

/**
 * @typedef {object} Listing The moves from the start to the last aim of a game's line.
 * @property {string} key Lists with one key solve the same task.
 * @property {number[]} moves
 * @property {number} from The number of them that were played before that aim.
 * @property {number} [row] The row that they end with, unless they solve the whole puzzle.
 */

/** The most lists that a game remembers as followed. */
const KEPT = 12;

/** The list to show, and a shorter one to offer. @param {Game} [game] @returns {{shown?: Listing, shorter?: Listing}} */
export function listings(game) {
  const best = game && bestListing(game);
  if (!best) return {};
  const shown = game.followed.find(({ key }) => key === best.key) ?? best;
  return { shown, shorter: best.moves.length < shown.moves.length ? best : undefined };
}

/** Keeps showing a list, whatever is found later. Returns whether that is news. @param {Game} game @param {Listing} listing */
export function follow(game, listing) {
  if (game.followed.at(-1) === listing) return false;
  game.followed = [...game.followed.filter(({ key }) => key !== listing.key), listing].slice(-KEPT);
  return true;
}

/** @param {Game} game @returns {Listing | undefined} */
function bestListing(game) {
  const { line, puzzle } = game;
  const { from, phase, solutions } = game.aimAt(line.length);
  const before = line.moves.slice(0, from);
  const best = solutions.best(line.positions[from].board)?.moves;
  const key = [puzzleKey(puzzle), format(solutions.goal), before].join();
  return best ? { key, moves: [...before, ...best], from, row: phase?.row } : undefined;
}
