// The games that were left for another puzzle, so that each goes on where it stopped.

/** @import { SavedGame } from "./game.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { Game } from "./game.js";
import { puzzleKey } from "./puzzle.js";

/** @typedef {[key: string, game: SavedGame][]} SavedShelf */

/** This many are kept of those with moves, and of those without, so that browsing pushes out no game. */
const KEPT = 20;

export class Shelf {
  /** By their puzzles, the latest last. */
  #games;

  /** @param {SavedShelf} [saved] */
  constructor(saved) {
    this.#games = new Map(saved);
  }

  /** @returns {SavedShelf} */
  save() {
    const latest = (/** @type {boolean} */ hasMoves) =>
      [...this.#games]
        .filter(([, { play }]) => Number(play?.line.length) > 1 === hasMoves)
        .slice(-KEPT);
    return [...latest(false), ...latest(true)];
  }

  /** @param {Game} game */
  put(game) {
    this.discard(game.puzzle);
    this.#games.set(puzzleKey(game.puzzle), game.save());
  }

  /** @param {Puzzle} puzzle */
  discard(puzzle) {
    this.#games.delete(puzzleKey(puzzle));
  }

  /**
   * The game of a puzzle, as it was left.
   * @param {Puzzle} puzzle @param {Game} [last] If only its metric differs, its moves carry over.
   */
  take(puzzle, last) {
    const key = puzzleKey(puzzle);
    const isRecounted = last && puzzleKey({ ...last.puzzle, metric: puzzle.metric }) === key;
    const game = new Game(puzzle);
    game.restore({ ...this.#games.get(key), ...(isRecounted && { play: last.save().play }) });
    return game;
  }
}
