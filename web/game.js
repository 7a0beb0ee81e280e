// A puzzle being played: its line of moves, and what is known about the way on.
//
// The player aims for the puzzle's goal, or for that of a phase. Hints and wasted moves refer to that
// aim. A position is named by the number of moves that lead to it, as `at`.

/** @import { SavedLine } from "./line.js" */
/** @import { Listing } from "./listing.js" */
/** @import { Phase } from "./phases.js" */
/** @import { Board, Puzzle } from "./puzzle.js" */
import { Line } from "./line.js";
import { nextPhase } from "./phases.js";
import { format, matches, slide } from "./puzzle.js";
import { Solutions } from "./solutions.js";

/**
 * @typedef {object} Aim
 * @property {number} from The position from which the player aims for this goal.
 * @property {Phase} [phase] Absent if it is the whole puzzle's.
 * @property {Solutions} solutions The solutions that lead to the goal.
 */
/**
 * @typedef {object} Findings What was found under one metric. Proved figures are always found anew.
 * @property {{goal: Board, board: Board, moves: number[]}[]} solutions
 * @property {Listing[]} followed
 */

export class Game {
  /** By their goals. @type {Map<string, Solutions>} */
  #solutions = new Map();

  /** @param {Puzzle} puzzle @param {SavedLine} [line] @param {Findings} [findings] */
  constructor(puzzle, line, findings) {
    this.puzzle = puzzle;
    this.line = new Line(puzzle.start, puzzle.metric, line);
    this.solutions = this.#solutionsTo(puzzle.goal);
    /** The numbered lists that somebody has begun to read. */
    this.followed = findings?.followed ?? [];
    for (const { goal, board, moves } of findings?.solutions ?? []) {
      this.#solutionsTo(goal).addMoves(board, moves);
    }
    for (const [at, move] of this.line.moves.entries()) this.#link(at, move);
  }

  /** @returns {Findings} */
  get findings() {
    const solutions = this.#shownBoards.map(({ solutions, board }) => {
      return { goal: solutions.goal, board, moves: solutions.movesFrom(board) };
    });
    return { solutions, followed: this.followed };
  }

  /** The best solution of the whole puzzle. */
  get solution() {
    return this.solutions.best(this.puzzle.start);
  }

  get board() {
    return this.line.here.board;
  }

  get aim() {
    return this.aimAt(this.line.played);
  }

  get isSolved() {
    return matches(this.board, this.puzzle.goal);
  }

  get isAtAim() {
    return matches(this.board, this.aim.solutions.goal);
  }

  get canBeginPhase() {
    return !this.isSolved && (!this.aim.phase || this.isAtAim);
  }

  /** @param {number} at @returns {Aim} */
  aimAt(at) {
    const { positions } = this.line;
    let from = at;
    while (from > 0 && !positions[from].phase) from--;
    const { phase } = positions[from];
    return { from, phase, solutions: phase ? this.#solutionsTo(phase.goal) : this.solutions };
  }

  /** The best moves from a position to its aim. They finish a push where they can, as that is free. */
  ahead(at = this.line.played) {
    const [{ solutions }, { board }] = [this.aimAt(at), this.line.positions[at]];
    const moves = solutions.best(board)?.moves;
    if (!moves) return moves;
    for (const move of this.line.longerPushes(at)) {
      const end = slide(board, move);
      if (solutions.progress(end).upper < moves.length) return [move, ...solutions.movesFrom(end)];
    }
    return moves;
  }

  /** The moves of the line, and then the best ones from its end. A push that they finish is one move. */
  get allMoves() {
    const { moves, length } = this.line;
    const ahead = this.ahead(length) ?? [];
    if (this.line.longerPushes(length).includes(ahead[0])) moves.pop();
    return [...moves, ...ahead];
  }

  /** The fewest moves known from a position to an aim, and whether there can be no fewer. */
  left(at = this.line.played, { solutions } = this.aimAt(at)) {
    const ends = this.line.ends(at).map((board) => solutions.progress(board));
    const lower = Math.min(...ends.map(({ lower }) => lower));
    const upper = Math.min(...ends.map(({ upper }) => upper));
    return { upper, isProved: lower === upper };
  }

  /** How many moves more than the fewest the aim will take at best, if that is proved. */
  wasted(at = this.line.played, aim = this.aimAt(at)) {
    const [first, now] = [this.left(aim.from, aim), this.left(at, aim)];
    return first.isProved && now.isProved ? at - aim.from + now.upper - first.upper : undefined;
  }

  /** Whether the line's move from a position is proved to be wasted. @param {number} at */
  isWasted(at) {
    if (at >= this.line.length) return false;
    const aim = this.aimAt(at);
    const [before, after] = [this.wasted(at, aim), this.wasted(at + 1, aim)];
    return before !== undefined && after !== undefined && after > before;
  }

  /** The boards whose solutions the page needs now, the most urgent first. */
  get boardsToSolve() {
    const { aim, line } = this;
    const here = aim.solutions.isSettled(this.board) ? [{ at: line.played, aim }] : [];
    // One more position at a time, until every wasted move can be marked.
    const open = this.#firstUnproved();
    const ends = (open ? [...here, open] : here).flatMap(({ at, aim: { solutions } }) => {
      return line.ends(at).map((board) => ({ solutions, board }));
    });
    return [...this.#shownBoards, ...ends];
  }

  /** The player slides the tile in a cell, with those between it and the blank. @param {number} cell */
  push(cell) {
    for (const move of this.line.movesOfPush(cell)) {
      // A move after a finished row belongs to the next.
      if (this.aim.phase) this.beginPhase();
      this.#play(move, false);
    }
  }

  /** Plays the best moves, as far as the aim or this position. @param {number} at */
  showUntil(at) {
    for (const move of this.ahead() ?? []) {
      if (this.line.played >= at && !this.line.longerPushes().includes(move)) return;
      this.#play(move, true);
    }
  }

  showNext() {
    const [move] = this.ahead() ?? [];
    if (move !== undefined) this.#play(move, true);
  }

  /** Goes back, or on along `allMoves`. @param {number} at */
  goTo(at) {
    const isBeyond = at > this.line.length;
    this.line.goTo(at);
    if (isBeyond) this.showUntil(at);
  }

  /** Redoes the move that was taken back, or else shows the best one. */
  stepForward() {
    if (this.line.canRedo) this.line.goTo(this.line.played + 1);
    else this.showNext();
  }

  beginPhase() {
    if (!this.canBeginPhase) return;
    this.line.here.phase = nextPhase(this.board, this.puzzle.goal);
    // A solution of the whole puzzle finishes the row too, and may beat the first quick one.
    this.aim.solutions.addMoves(this.board, this.solutions.movesFrom(this.board));
  }

  /** The boards whose solutions the page shows. */
  get #shownBoards() {
    const { played, length, positions } = this.line;
    const places = new Set([this.aim.from, played, this.aimAt(length).from, length]);
    // The whole puzzle's start comes first anyway.
    if (!positions[0].phase) places.delete(0);
    const shown = [...places].map((at) => {
      return { solutions: this.aimAt(at).solutions, board: positions[at].board };
    });
    return [{ solutions: this.solutions, board: this.puzzle.start }, ...shown];
  }

  /** A position whose distance to its aim is not proved. The latest aim comes first. */
  #firstUnproved() {
    for (let last = this.line.length; last > 0; ) {
      const aim = this.aimAt(last - 1);
      for (let at = aim.from; at <= last; at++) {
        if (!this.left(at, aim).isProved) return { at, aim };
      }
      last = aim.from;
    }
    return undefined;
  }

  /** @param {Board} goal */
  #solutionsTo(goal) {
    const key = format(goal);
    const solutions = this.#solutions.get(key) ?? new Solutions(goal, this.puzzle.metric);
    this.#solutions.set(key, solutions);
    return solutions;
  }

  /** @param {number} move @param {boolean} isShown */
  #play(move, isShown) {
    const { goal } = this.aim.solutions;
    this.line.play(move, isShown);
    // A phase that was once begun here must not interrupt the way to another goal.
    if (!matches(this.board, goal)) this.line.here.phase = undefined;
    this.#link(this.line.played - 1, move);
  }

  /** Tells the solutions of a move from a position. @param {number} at @param {number} move */
  #link(at, move) {
    for (const solutions of new Set([this.solutions, this.aimAt(at).solutions])) {
      solutions.addPlayedMove(this.line.positions[at].board, move);
    }
  }
}
