// Solves a game's boards: at once with any solution, and then with longer and longer searches.

/** @import { Game } from "./game.js" */
/** @import { Problem, Requests } from "./requests.js" */
import { solve, usualEffort } from "./questions.js";

/** Each search starts afresh. At ten times the effort of the last, little work is repeated. */
const EFFORTS = ["0", "100K", "1M", "10M", "100M", "1G"];

export class Search {
  #game;
  /** How many of the efforts are tried without being asked for. */
  #usual;
  /** How many are to be tried for the start. */
  #limit;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#limit = this.#usual = EFFORTS.indexOf(usualEffort(game.puzzle.goal)) + 1;
  }

  /** How the search from the start stands. It has "ended" when nothing more can be tried. */
  get state() {
    const { solutions, puzzle } = this.#game;
    if (solutions.isSettled(puzzle.start) || this.#done === EFFORTS.length) return "ended";
    return this.#done < this.#limit ? "running" : "stopped";
  }

  /** Every board still gets its first, quick solution. */
  stop() {
    this.#limit = Math.max(this.#done, 1);
  }

  goOn() {
    this.#limit = Math.max(this.#done + 1, this.#usual);
  }

  /**
   * Asks for each board's next search, and takes what has been answered.
   * @param {Requests} requests @returns {Problem | undefined}
   */
  advance(requests) {
    let failure;
    for (const [at, { solutions, board }] of this.#game.boardsToSolve.entries()) {
      const [{ goal, metric }, { searches }] = [solutions, solutions.progress(board)];
      const limit = at === 0 ? this.#limit : Math.min(this.#limit, this.#usual);
      if (solutions.isSettled(board) || searches >= limit) continue;
      const { value, problem } = solve(requests, { start: board, goal, metric }, EFFORTS[searches]);
      // A longer search that runs out of time or memory leaves the solution as it was.
      if (value || (problem?.kind === "limit" && searches > 0)) {
        solutions.addSearch(board, value);
        return this.advance(requests);
      }
      failure ??= problem;
    }
    return failure;
  }

  get #done() {
    return this.#game.solutions.progress(this.#game.puzzle.start).searches;
  }
}
