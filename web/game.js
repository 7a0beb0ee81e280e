// A puzzle being played: the positions so far, each with a shortest way on.

/** @import { Board, Puzzle } from "./puzzle.js" */
import { reason, solve } from "./api.js";
import { pushed, slide } from "./puzzle.js";

/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {number} tile The move that led here; 0 at the start.
 * @property {number[] | null} [ahead] `null` if there is no way; absent until it is known.
 * @property {number} [count] How many shortest ways there are.
 * @property {string} [error] Why `ahead` is not known.
 */

export class Game {
  /** @param {Puzzle} puzzle @param {() => void} changed */
  constructor(puzzle, changed) {
    this.puzzle = puzzle;
    this.changed = changed;
    /** @type {Position[]} */
    this.trail = [{ board: puzzle.start, tile: 0 }];
    this.#ask(this.here);
  }

  get played() {
    return this.trail.length - 1;
  }

  get here() {
    return this.trail[this.played];
  }

  /** Slides a tile with those between it and the blank. @param {number} tile */
  push(tile) {
    const tiles = pushed(this.here.board, tile);
    for (const move of this.puzzle.metric === "mtm" ? tiles.slice(-1) : tiles) this.#move(move);
    this.changed();
  }

  /** Undoes moves, or follows the shortest way, until this many are played. @param {number} played */
  seek(played) {
    this.trail.splice(Math.max(played, 0) + 1);
    while (this.played < played && this.here.ahead?.length) this.#move(this.here.ahead[0]);
    this.changed();
  }

  retry() {
    for (const position of this.trail) if (position.error) this.#ask(position);
    this.changed();
  }

  /** @param {number} tile */
  #move(tile) {
    const { board, ahead } = this.here;
    this.trail.push({ board: slide(board, tile), tile });
    if (ahead === null) this.here.ahead = null;
    else if (ahead?.[0] === tile) this.here.ahead = ahead.slice(1);
    else this.#ask(this.here);
  }

  /** An answer lands in its own position, so a late one harms nothing. @param {Position} position */
  async #ask(position) {
    position.error = undefined;
    try {
      const { tiles, count } = await solve({ ...this.puzzle, start: position.board });
      position.ahead = tiles;
      position.count = count;
    } catch (error) {
      position.error = reason(error);
    }
    this.changed();
  }
}
