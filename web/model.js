// The page's whole state. An event calls one method; then `advance` brings the rest in line.

/** @import { Side } from "./fields.js" */
/** @import { Board, Puzzle } from "./puzzle.js" */
/** @import { Problem, Requests } from "./requests.js" */
import { Fields, SIDES, written } from "./fields.js";
import { Game } from "./game.js";
import { format, swap } from "./puzzle.js";
import { glance, read, sample, solve } from "./questions.js";

/** @typedef {{distance: string, seed: string, isForShape: boolean}} Deal */

const GOAL_NAMES = ["last", "first", "spiral"];

export class Model {
  fields = new Fields({ text: "" }, { text: "" }, "");
  metric = "stm";
  /** What set the puzzle last. @type {"link" | "edit" | "choice"} */
  origin = "link";
  /** The latest puzzle that could be read. It outlasts a typo or an outage. @type {Game | undefined} */
  game;
  /** A new puzzle that is being drawn. @type {Deal | undefined} */
  deal;
  /** Why the last one could not be drawn as asked. @type {{reason: string, isReplaced: boolean} | undefined} */
  misdeal;
  /** Why a puzzle or a way has not come. @type {Problem | undefined} */
  problem;
  /** The named goals that an unsolvable start can reach. @type {{name: string, distance: number | null}[]} */
  otherGoals = [];
  /** The first cell of a swap. @type {{side: Side, tile: number} | undefined} */
  held;
  /** Who moves the tiles. @type {"hand" | "stepping" | "playing"} */
  mode = "hand";
  isHinting = false;

  /** The game, if the texts are known to stand for its puzzle. Only then do its figures hold. */
  get current() {
    return this.fields.start.board && this.fields.goal.board && !this.deal ? this.game : undefined;
  }

  /** The game, unless the texts are known not to stand for its puzzle. */
  get playable() {
    return this.fields.mistaken || this.deal ? undefined : this.game;
  }

  /** What has gone wrong, other than a mistake in a text. */
  get failure() {
    const problems = SIDES.map((side) => this.fields[side].problem);
    return problems.find((problem) => problem && problem.kind !== "refused") ?? this.problem;
  }

  /** @param {{start: string, goal: string, shape: string, metric: string}} link */
  open({ start, goal, shape, metric }) {
    this.#set("link");
    this.fields = new Fields({ text: start }, { text: goal }, shape);
    this.metric = metric;
  }

  /** @param {Side} side @param {string} text @param {"typed" | "pasted"} entry */
  type(side, text, entry) {
    this.#set("edit");
    this.fields[side] = { text, entry };
  }

  /** Holds a cell, or swaps it with the one held. @param {Side} side @param {number} tile */
  pick(side, tile) {
    const { held } = this;
    this.held = held?.side === side ? undefined : { side, tile };
    if (held?.side === side && held.tile !== tile) this.swap(side, held.tile, tile);
  }

  /** @param {Side} side @param {number} a @param {number} b */
  swap(side, a, b) {
    const { board } = this.fields[side];
    if (!board) return;
    this.#set("edit");
    this.fields[side] = written(swap(board, a, b));
  }

  exchange() {
    const { start, goal } = this.fields;
    if (!start.board || !goal.board) return;
    this.#set("choice");
    [this.fields.start, this.fields.goal] = [written(goal.board), written(start.board)];
  }

  /** @param {string} name */
  aimFor(name) {
    this.#set("choice", this.deal);
    this.fields.goal = { text: name };
  }

  /** @param {string} metric */
  countBy(metric) {
    this.#set("choice", this.deal);
    this.metric = metric;
  }

  /** Reads the texts in another shape. @param {string} shape */
  reshape(shape) {
    this.#set("choice");
    this.fields.reshape(shape);
  }

  /** @param {string} distance Empty for any. @param {string} [shape] */
  newPuzzle(distance, shape) {
    this.#set("choice");
    if (shape) this.fields = new Fields({ text: "" }, { text: "last" }, shape);
    this.deal = {
      distance,
      seed: String(Math.floor(Math.random() * 2 ** 53)),
      isForShape: !!shape,
    };
  }

  /** @param {number} tile */
  push(tile) {
    this.mode = "hand";
    this.playable?.push(tile);
  }

  /** @param {number} steps Negative to go back. */
  step(steps) {
    this.mode = "stepping";
    this.playable?.step(steps);
  }

  restart() {
    this.mode = "hand";
    this.playable?.restart();
  }

  /** Asks for all that is missing, and takes what has been answered. @param {Requests} requests */
  advance(requests) {
    this.problem = undefined;
    this.otherGoals = [];
    this.fields.advance(requests);
    if (this.deal) this.#draw(this.deal, requests);
    const { start, goal } = this.fields;
    if (start.board && goal.board) this.#begin(start.board, goal.board);

    const game = this.current;
    if (game) this.#solve(game, requests);
    if (game?.line[0].way?.tiles === null) this.#findOtherGoals(game.puzzle, requests);
    const canPlayOn = game && game.played < game.moves.length;
    if (this.mode === "playing" && !canPlayOn) this.mode = "stepping";
  }

  /** Ends whatever belonged to the puzzle as it was. @param {Model["origin"]} origin @param {Deal} [deal] */
  #set(origin, deal) {
    this.origin = origin;
    this.deal = deal;
    this.misdeal = this.held = undefined;
    this.mode = "hand";
  }

  /** @param {Deal} deal @param {Requests} requests */
  #draw(deal, requests) {
    const { goal } = this.fields;
    if (goal.problem?.kind === "refused") {
      this.misdeal = { reason: "a new puzzle needs a goal: correct it first", isReplaced: false };
      this.deal = undefined;
    }
    if (!goal.board) return;
    const { value, problem } = sample(requests, goal.board, this.metric, deal);
    if (value) {
      this.fields.start = written(value);
      this.deal = this.game = undefined;
    } else if (problem?.kind === "refused") {
      // A new shape needs some puzzle, though it has none at that distance.
      const isReplaced = deal.isForShape && deal.distance !== "";
      this.misdeal = { reason: problem.reason, isReplaced };
      this.deal = isReplaced ? { ...deal, distance: "" } : undefined;
      if (this.deal) this.#draw(this.deal, requests);
    } else {
      this.problem = problem;
    }
  }

  /** Starts a game, unless this is the puzzle being played. @param {Board} start @param {Board} goal */
  #begin(start, goal) {
    const puzzle = { start, goal, metric: this.metric };
    const key = (/** @type {Puzzle} */ p) => [format(p.start), format(p.goal), p.metric].join();
    if (!this.game || key(this.game.puzzle) !== key(puzzle)) this.game = new Game(puzzle);
  }

  /** @param {Game} game @param {Requests} requests */
  #solve(game, requests) {
    for (const position of new Set([game.line[0], game.here, game.line[game.line.length - 1]])) {
      if (position.way) continue;
      const { value, problem } = solve(requests, { ...game.puzzle, start: position.board });
      if (value) game.learn(position, value);
      this.problem ??= problem;
    }
  }

  /** These are extras: the explanation stands without them. @param {Puzzle} puzzle @param {Requests} requests */
  #findOtherGoals(puzzle, requests) {
    for (const name of GOAL_NAMES) {
      const goal = read(requests, name, this.fields.shape).value;
      const found = goal && glance(requests, { ...puzzle, goal }).value;
      if (found && found.distance !== -1) this.otherGoals.push({ name, ...found });
    }
  }
}
