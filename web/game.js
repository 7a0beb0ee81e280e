// A puzzle being played: a line of positions, and the place on it that has been reached.
//
// The player aims for the puzzle's goal, or for that of a phase. Hints and wasted moves refer to
// the aim.

import { nextPhase } from "./phases.js";
/** @import { Listing } from "./listing.js" */
/** @import { Board, Puzzle } from "./puzzle.js" */
/** @import { Phase } from "./phases.js" */
import {
  BLANK,
  blankOf,
  direction,
  format,
  matches,
  movesTowards,
  pushed,
  slide,
} from "./puzzle.js";
import { Solutions } from "./solutions.js";

/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {boolean} [isShown] Whether the page made the move that led here, and not the player.
 * @property {Phase} [phase] The phase that begins here.
 */
/**
 * @typedef {object} Aim
 * @property {number} from The number of moves before it was taken.
 * @property {string} [name] That of its phase, if it is one.
 * @property {Solutions} solutions Those to its goal.
 */
/**
 * @typedef {object} SavedGame It holds no proved figure: those are always found anew.
 * @property {{line: (Omit<Position, "board"> & {move: number})[], played: number}} [play] This suits either metric.
 * @property {{goal: Board, board: Board, moves: number[]}[]} [solutions]
 * @property {Listing} [followed]
 */

export class Game {
  /** The number of moves played. The line goes on beyond them after a step back. */
  played = 0;
  /** The numbered list, once somebody has begun to read it. @type {Listing | undefined} */
  followed;
  /** By their goals. @type {Map<string, Solutions>} */
  #solutions = new Map();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.solutions = this.#solutionsTo(puzzle.goal);
    /** @type {Position[]} */
    this.line = [{ board: puzzle.start }];
  }

  /** The best solution of the whole puzzle. */
  get solution() {
    return this.solutions.best(this.puzzle.start);
  }

  get here() {
    return this.line[this.played];
  }

  /** The move that led to each position after the first. */
  get moves() {
    return this.line.slice(1).map(({ board }) => blankOf(board));
  }

  get aim() {
    return this.#aimAt(this.played);
  }

  get isSolved() {
    return matches(this.here.board, this.puzzle.goal);
  }

  get isAtAim() {
    return matches(this.here.board, this.aim.solutions.goal);
  }

  get canBeginPhase() {
    return !this.isSolved && (!this.aim.name || this.isAtAim);
  }

  /** Whether the page made any move since the first `from`. */
  isAssisted(from = 0) {
    return this.line.slice(from + 1, this.played + 1).some(({ isShown }) => isShown);
  }

  /** The best moves to the aim, after this many. They finish a push where they can, as that is free. */
  ahead(played = this.played) {
    const [{ solutions }, { board }] = [this.#aimAt(played), this.line[played]];
    const moves = solutions.best(board)?.moves;
    if (!moves) return moves;
    for (const move of this.#longerPushes(played)) {
      const end = slide(board, move);
      if (solutions.progress(end).upper < moves.length) return [move, ...solutions.movesFrom(end)];
    }
    return moves;
  }

  /** The moves of the line, and then the best ones from its end. A push that they finish is one move. */
  get wholeLine() {
    const [last, { moves }] = [this.line.length - 1, this];
    const ahead = this.ahead(last) ?? [];
    if (this.#longerPushes(last).includes(ahead[0])) moves.pop();
    return [...moves, ...ahead];
  }

  /** Bounds on the moves that the aim takes after this many. */
  left(played = this.played, { solutions } = this.#aimAt(played)) {
    const ends = this.#ends(played).map((board) => solutions.progress(board));
    const lower = Math.min(...ends.map(({ lower }) => lower));
    const upper = Math.min(...ends.map(({ upper }) => upper));
    return { upper, isProved: lower === upper };
  }

  /** How many moves more than the fewest the aim will take at best, if that is proved. */
  wasted(played = this.played, aim = this.#aimAt(played)) {
    const [first, now] = [this.left(aim.from, aim), this.left(played, aim)];
    return first.isProved && now.isProved ? played - aim.from + now.upper - first.upper : undefined;
  }

  /** Whether the line's move after this many is proved to be wasted. @param {number} played */
  isWasted(played) {
    if (played + 1 >= this.line.length) return false;
    const aim = this.#aimAt(played);
    return Number(this.wasted(played + 1, aim)) > Number(this.wasted(played, aim));
  }

  /** The boards whose solutions the page needs now, the most urgent first. */
  get boardsToSolve() {
    const { aim, played } = this;
    const here = aim.solutions.isSettled(this.here.board) ? [{ at: played, aim }] : [];
    // One more position at a time, until every wasted move can be marked.
    const open = this.#positionsToProve().next().value ?? [];
    const ends = here.concat(open).flatMap(({ at, aim: { solutions } }) => {
      return this.#ends(at).map((board) => ({ solutions, board }));
    });
    return [...this.#landmarks, ...ends];
  }

  /** The player slides the tile in a cell, with those between it and the blank. @param {number} cell */
  push(cell) {
    for (const move of this.#movesOfPush(cell)) {
      if (this.aim.name && this.canBeginPhase) this.beginPhase();
      this.#move(move, false);
    }
  }

  /** Plays the best moves, as far as the aim or until this many are played. @param {number} played */
  showUntil(played) {
    for (const move of this.ahead() ?? []) {
      if (this.played >= played && !this.#longerPushes(this.played).includes(move)) return;
      this.#move(move, true);
    }
  }

  showNext() {
    const [move] = this.ahead() ?? [];
    if (move !== undefined) this.#move(move, true);
  }

  /** Goes back, or on along the whole line. @param {number} played */
  goTo(played) {
    this.played = Math.min(Math.max(played, 0), this.line.length - 1);
    if (played > this.played) return this.showUntil(played);
    // The player's moves stay on the line. The page's own give way to the best known by now.
    const lastOwn = this.line.findLastIndex(({ isShown }) => !isShown);
    this.line.length = Math.max(this.played, lastOwn) + 1;
  }

  /** Redoes the move that was taken back, or else shows the best one. */
  stepForward() {
    if (this.played + 1 < this.line.length) this.played++;
    else this.showNext();
  }

  beginPhase() {
    if (this.canBeginPhase) this.here.phase = nextPhase(this.here.board, this.puzzle.goal);
  }

  /** Aims for the whole puzzle again. */
  endPhases() {
    for (const position of this.line) position.phase = undefined;
  }

  /** Forgets the moves, but not the solutions. */
  restart() {
    this.line.length = 1;
    this.played = 0;
  }

  /** @returns {SavedGame} */
  save() {
    const line = this.line.map(({ board, ...rest }) => ({ move: blankOf(board), ...rest }));
    const solutions = this.#landmarks.map(({ solutions, board }) => {
      return { goal: solutions.goal, board, moves: solutions.movesFrom(board) };
    });
    return { play: { line, played: this.played }, solutions, followed: this.followed };
  }

  /** @param {SavedGame} saved */
  restore({ play, solutions = [], followed }) {
    this.followed = followed;
    for (const { goal, board, moves } of solutions) this.#solutionsTo(goal).addMoves(board, moves);
    let played = 0;
    for (const [at, { move, isShown, phase }] of play?.line.entries() ?? []) {
      // Under another metric, a move that was taken back may belong to the last push.
      if (at - 1 === play?.played && this.#longerPushes(played).includes(move)) break;
      for (const part of this.#movesOfPush(move)) this.#move(part, isShown);
      this.here.phase = phase;
      if (at === play?.played) played = this.played;
    }
    this.played = played;
  }

  /** The boards whose solutions the page shows. */
  get #landmarks() {
    const shown = [this.aim.from, this.played, this.line.length - 1].map((at) => {
      return { solutions: this.#aimAt(at).solutions, board: this.line[at].board };
    });
    return [{ solutions: this.solutions, board: this.puzzle.start }, ...shown];
  }

  /** Those whose distances to their aims are not proved, the latest aim first. */
  *#positionsToProve() {
    for (let last = this.line.length - 1; last > 0; ) {
      const aim = this.#aimAt(last - 1);
      const isOpen = (/** @type {number} */ at) => !this.left(at, aim).isProved;
      // Nothing can be marked without the distance at which the aim was taken.
      const end = isOpen(aim.from) ? aim.from : last;
      for (let at = aim.from; at <= end; at++) if (isOpen(at)) yield { at, aim };
      last = aim.from;
    }
  }

  /** @param {number} played @returns {Aim} */
  #aimAt(played) {
    let from = played;
    while (from > 0 && !this.line[from].phase) from--;
    const { phase } = this.line[from];
    return {
      from,
      name: phase?.name,
      solutions: phase ? this.#solutionsTo(phase.goal) : this.solutions,
    };
  }

  /** @param {Board} goal */
  #solutionsTo(goal) {
    const solutions = this.#solutions.get(format(goal)) ?? new Solutions(goal, this.puzzle.metric);
    this.#solutions.set(format(goal), solutions);
    return solutions;
  }

  /** A push is one move, or one for each tile. @param {number} cell */
  #movesOfPush(cell) {
    const moves = pushed(this.here.board, cell);
    return this.puzzle.metric === "mtm" ? moves.slice(-1) : moves;
  }

  /** The moves that would only lengthen the last, where a push counts as one. A new phase ends a push. @param {number} played */
  #longerPushes(played) {
    const { board, phase } = this.line[played];
    if (this.puzzle.metric !== "mtm" || played === 0 || phase) return [];
    return movesTowards(board, direction(this.line[played - 1].board, blankOf(board)));
  }

  /** The boards on which the last move may yet end. @param {number} played */
  #ends(played) {
    const { board } = this.line[played];
    return [board, ...this.#longerPushes(played).map((move) => slide(board, move))];
  }

  /** @param {number} move @param {boolean} [isShown] */
  #move(move, isShown) {
    if (this.#longerPushes(this.played).includes(move)) this.played--;
    const { board } = this.here;
    for (const solutions of new Set([this.solutions, this.aim.solutions])) {
      solutions.addPlayedMove(board, move);
    }
    this.played++;
    if (this.here?.board.cells[move] !== BLANK) {
      this.line.splice(this.played, Infinity, { board: slide(board, move) });
    }
    this.here.isShown = isShown;
  }
}
