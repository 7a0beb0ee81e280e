// The moves of a game: a line of positions, and the place on it that has been reached.

/** @import { Phase } from "./phases.js" */
/** @import { Board } from "./puzzle.js" */
import { blankOf, direction, movesTowards, pushed, slide } from "./puzzle.js";

/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {boolean} [isShown] Whether the page made the move that led here, and not the player.
 * @property {Phase} [phase] The phase that begins here.
 */
/** @typedef {{positions: (Omit<Position, "board"> & {move: number})[], played: number}} SavedLine It suits either metric. */

export class Line {
  /** The number of moves played. The line goes on beyond them after a step back. */
  played = 0;
  /** Whether a push of several tiles is one move. */
  #countsPushes;

  /** @param {Board} start @param {string} metric @param {SavedLine} [saved] */
  constructor(start, metric, saved) {
    this.#countsPushes = metric === "mtm";
    /** @type {Position[]} */
    this.positions = [{ board: start }];
    for (const [at, { move, isShown, phase }] of saved?.positions.entries() ?? []) {
      for (const part of this.movesOfPush(move, this.length)) {
        this.positions.push({ board: slide(this.positions[this.length].board, part), isShown });
      }
      this.positions[this.length].phase = phase;
      if (at === saved?.played) this.played = this.length;
    }
    this.#joinPushes();
  }

  /** @returns {SavedLine} */
  save() {
    const positions = this.positions.map(({ board, ...rest }) => ({
      move: blankOf(board),
      ...rest,
    }));
    return { positions, played: this.played };
  }

  /** The number of moves, including those that were taken back. */
  get length() {
    return this.positions.length - 1;
  }

  get here() {
    return this.positions[this.played];
  }

  get moves() {
    return this.positions.slice(1).map(({ board }) => blankOf(board));
  }

  get canRedo() {
    return this.played < this.length;
  }

  /** Whether the page made any move after the first `from`. */
  isAssisted(from = 0) {
    return this.positions.slice(from + 1, this.played + 1).some(({ isShown }) => isShown);
  }

  /** A push is one move, or one for each tile. @param {number} cell */
  movesOfPush(cell, at = this.played) {
    const moves = pushed(this.positions[at].board, cell);
    return this.#countsPushes ? moves.slice(-1) : moves;
  }

  /** The moves from a position that would only lengthen the push that led to it. A new phase ends a push. */
  longerPushes(at = this.played) {
    const { board, phase } = this.positions[at];
    if (!this.#countsPushes || at === 0 || phase) return [];
    return movesTowards(board, direction(this.positions[at - 1].board, blankOf(board)));
  }

  /** The boards on which the move that led to a position may yet end. @param {number} at */
  ends(at) {
    const { board } = this.positions[at];
    return [board, ...this.longerPushes(at).map((move) => slide(board, move))];
  }

  /** Makes a move. Those that were taken back stay only if this is the first of them. @param {number} move @param {boolean} isShown */
  play(move, isShown) {
    if (this.longerPushes().includes(move)) this.played--;
    const { board } = this.here;
    const isRedo = this.canRedo && blankOf(this.positions[this.played + 1].board) === move;
    this.played++;
    if (!isRedo) this.positions.splice(this.played, Infinity, { board: slide(board, move) });
    this.here.isShown = isShown;
  }

  /** Goes back, or redoes moves. @param {number} at */
  goTo(at) {
    this.played = Math.min(Math.max(at, 0), this.length);
    // The player's moves and phases stay. The page's own moves give way to the best known by now.
    const lastOwn = this.positions.findLastIndex(({ isShown, phase }) => !isShown || phase);
    this.positions.length = Math.max(this.played, lastOwn) + 1;
    this.#joinPushes();
  }

  endPhases() {
    for (const position of this.positions) position.phase = undefined;
    this.#joinPushes();
  }

  restart() {
    this.positions.length = 1;
    this.played = 0;
  }

  /** Makes one move of a push that was made in steps, unless the place reached is between them. */
  #joinPushes() {
    for (let at = this.length - 1; at > 0; at--) {
      const next = blankOf(this.positions[at + 1].board);
      if (at === this.played || !this.longerPushes(at).includes(next)) continue;
      this.positions.splice(at, 1);
      if (at < this.played) this.played--;
    }
  }
}
