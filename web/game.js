// A puzzle being played: a line of positions, and the place on it that has been reached.

/** @import { Board, Puzzle } from "./puzzle.js" */
import { direction, isSame, pushed, slide } from "./puzzle.js";

/**
 * @typedef {object} Way The best way known to the goal.
 * @property {number[] | null} tiles The tiles to push, or `null` if there is no way.
 * @property {number} lower No way is shorter.
 * @property {number} [count] How many shortest ways there are.
 */
/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {number} tile The move that led here; 0 at the start.
 * @property {boolean} [isShown] Whether the page made that move, and not the player.
 * @property {Way} [way] Absent until it is known.
 * @property {number[]} [spare] A way that leads through the position before.
 */

/** @param {Way} way */
export const isProved = ({ tiles, lower }) => tiles?.length === lower;

export class Game {
  /** The number of moves played. The line goes on beyond them after a step back. */
  played = 0;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    /** @type {Position[]} */
    this.line = [{ board: puzzle.start, tile: 0 }];
    if (this.isSolved) this.here.way = { tiles: [], lower: 0 };
  }

  get here() {
    return this.line[this.played];
  }

  get isSolved() {
    return isSame(this.here.board, this.puzzle.goal);
  }

  /** Whether the page made any of the moves played. */
  get isAssisted() {
    return this.line.slice(0, this.played + 1).some(({ isShown }) => isShown);
  }

  /** The moves of the line, and then the best way on from its end. */
  get moves() {
    const ahead = this.line[this.line.length - 1].way?.tiles ?? [];
    return [...this.line.slice(1).map(({ tile }) => tile), ...ahead];
  }

  /** How much longer than the shortest the game will be at best, if that is proved. */
  wasted(played = this.played) {
    const [first, { way, board }] = [this.line[0].way, this.line[played]];
    if (!first || !way?.tiles || !isProved(first) || !isProved(way)) return undefined;
    const isUnderWay = way.lower > 0 && this.#continues(played, direction(board, way.tiles[0]));
    return played + way.lower - Number(isUnderWay) - first.lower;
  }

  /** Takes an answer, unless the way already known is as short. @param {Position} position @param {Way} way */
  learn(position, way) {
    const { spare } = position;
    const isAsShort = spare && way.tiles && spare.length <= way.tiles.length;
    position.way = isAsShort ? { ...way, tiles: spare } : way;
  }

  /** The player slides a tile, with those between it and the blank. @param {number} tile */
  push(tile) {
    const tiles = pushed(this.here.board, tile);
    for (const move of this.puzzle.metric === "mtm" ? tiles.slice(-1) : tiles) {
      this.#move(move, false);
    }
  }

  /** Goes back, or on along `moves`, by this many. @param {number} steps */
  step(steps) {
    const ahead = this.moves.slice(this.played);
    this.played = Math.max(this.played + Math.min(steps, 0), 0);
    for (const tile of ahead.slice(0, Math.max(steps, 0))) {
      if (this.played + 1 < this.line.length) this.played++;
      else this.#move(tile, true);
    }
  }

  /** Forgets the moves. */
  restart() {
    this.line.length = 1;
    this.played = 0;
  }

  /** Whether a push this way would only lengthen the last one. @param {number} played @param {string} [way] */
  #continues(played, way) {
    if (this.puzzle.metric !== "mtm" || played === 0) return false;
    return way === direction(this.line[played - 1].board, this.line[played].tile);
  }

  /** @param {number} tile @param {boolean} isShown */
  #move(tile, isShown) {
    if (this.#continues(this.played, direction(this.here.board, tile))) this.played--;
    const before = this.here;
    this.played++;
    if (this.line[this.played]?.tile !== tile) {
      this.line.splice(this.played, Infinity, after(before, tile));
    }
    this.here.isShown = isShown;
    if (this.isSolved) this.here.way = { tiles: [], lower: 0 };
  }
}

/** The position after a move, with all that the one before tells of it. @param {Position} before @param {number} tile @returns {Position} */
function after({ board, way }, tile) {
  const position = { board: slide(board, tile), tile };
  if (!way?.tiles) return { ...position, way };
  const [next, ...rest] = way.tiles;
  if (next === tile)
    return { ...position, way: { tiles: rest, lower: Math.max(way.lower - 1, 1) } };
  const isPartOfNext = next !== undefined && pushed(board, next).includes(tile);
  const [back] = pushed(board, tile);
  return { ...position, spare: isPartOfNext ? way.tiles : [back, ...way.tiles] };
}
