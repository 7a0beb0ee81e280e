// The two texts and the shape, and the boards that they make.
//
// Typing changes only the text that is typed. The shape changes when it is chosen, or when a board of
// another shape is pasted, or is typed and has more cells.
//
// A board with the usual tiles is read alone. Any other is valid only with the right partner, so
// then both texts are read together.

/** @import { Board } from "./puzzle.js" */
/** @import { Problem, Requests } from "./requests.js" */
import { isUsual } from "./labels.js";
import { dimensions, format, height, isName, isSame, shapeOf } from "./puzzle.js";
import { read, readPair } from "./questions.js";

/** @typedef {"start" | "goal"} Side */
/**
 * @typedef {object} Field
 * @property {string} text
 * @property {boolean} [isOwn] Whether it came from the user or from a link, so that it must not be lost.
 * @property {"typed" | "pasted"} [entry] How the user entered it, for as long as that may change the shape.
 * @property {Board} [board] Absent until the text has been read.
 * @property {string} [name] The named goal that the board is.
 * @property {Problem} [problem] Why it has not been read.
 * @property {string} [otherShape] A shape in which it would be a board.
 */

/** @typedef {{start: Field, goal: Field, shape: string}} SavedFields */

/** @type {Side[]} */
export const SIDES = ["start", "goal"];
export const GOAL_NAMES = ["last", "first", "spiral"];

/** How the library begins to say that a text has the wrong number of cells. */
const WRONG_COUNT = /^found \d+ cell/;

/** @param {Board} board @returns {Field} */
export const written = (board) => ({ text: format(board), ...(isUsual(board) && { board }) });

export class Fields {
  /** @param {Field} start @param {Field} goal @param {string} shape Empty if the texts are to tell it. */
  constructor(start, goal, shape) {
    this.start = start;
    this.goal = goal;
    this.shape = shape;
  }

  /** @returns {SavedFields} */
  save() {
    const [start, goal] = [this.start, this.goal].map(({ text, isOwn }) => ({ text, isOwn }));
    return { start, goal, shape: this.shape };
  }

  /** The first side whose text is no board. */
  get mistaken() {
    return SIDES.find((side) => this[side].problem?.kind === "refused");
  }

  /** Whether the user is still correcting a text of their own, which a new puzzle would overwrite. */
  get isBeingCorrected() {
    const isOwn = [this.start, this.goal].some(
      ({ text, isOwn, name }) => isOwn && text.trim() && !name,
    );
    return isOwn && this.mistaken !== undefined;
  }

  /** Replaces one side. The other is read anew if it depends on this one. @param {Side} side @param {Field} field */
  set(side, field) {
    const other = side === "start" ? this.goal : this.start;
    if (other.board && !isUsual(other.board)) other.board = undefined;
    this[side] = field;
  }

  /** Takes a board that the user has entered, and its shape. @param {Side} side @param {Board} board */
  put(side, board) {
    if (shapeOf(board) !== this.shape) this.reshape(shapeOf(board));
    this.set(side, { ...written(board), isOwn: true });
  }

  /** Reads both texts anew. A goal that has a name keeps it, and any other text stays. @param {string} shape */
  reshape(shape) {
    const { start, goal } = this;
    this.start = { text: start.text, isOwn: start.isOwn };
    this.goal = goal.name ? { text: goal.name } : { text: goal.text, isOwn: goal.isOwn };
    this.shape = shape;
  }

  /** Asks for what is not read yet, and takes what has been answered. @param {Requests} requests */
  advance(requests) {
    if (!this.shape) this.#findShape(requests);
    if (!this.shape) return;
    const shape =
      this.#read(this.start, requests) ??
      this.#read(this.goal, requests) ??
      this.#readTogether(requests);
    if (shape) {
      this.reshape(shape);
      this.advance(requests);
    }
    this.goal.name ??= this.#findName(requests);
  }

  /** The board of a named goal, once it has been read. @param {string} name @param {Requests} requests */
  named(name, requests) {
    return read(requests, name, this.shape).value;
  }

  /** @param {Requests} requests */
  #findName(requests) {
    const { text, board } = this.goal;
    if (!board) return undefined;
    if (isName(text)) return text.trim().toLowerCase();
    const boards = GOAL_NAMES.map((name) => this.named(name, requests));
    return GOAL_NAMES.find((_, at) => boards[at] && isSame(boards[at], board));
  }

  /** As the library reads a pair: the rows of either tell the shape of both. @param {Requests} requests */
  #findShape(requests) {
    const fields = [this.start, this.goal].filter(({ text }) => !isName(text));
    const outcomes = fields.map(({ text }) => read(requests, text));
    if (outcomes.some(({ problem }) => problem?.kind === "refused")) {
      const { value, problem } = readPair(requests, this.#texts);
      outcomes.push({ value: value?.start, problem });
    }
    const open = outcomes.find(({ value, problem }) => !value && problem?.kind !== "refused");
    this.start.problem = open?.problem;
    if (open) return;
    const boards = outcomes.flatMap(({ value }) => value ?? []);
    const board = boards.find((board) => height(board) !== board.width) ?? boards[0];
    this.shape = board ? shapeOf(board) : "3x3";
  }

  /** Returns the shape to change to, if any. @param {Field} field @param {Requests} requests */
  #read(field, requests) {
    if (field.board) return undefined;
    const { value, problem } = read(requests, field.text, this.shape);
    field.board = value;
    field.problem = problem;
    if (value) this.shape = shapeOf(value);
    if (problem?.kind !== "refused") return undefined;

    const alone = read(requests, field.text);
    const advised = problem.settings?.find(({ name }) => name === "shape")?.value ?? undefined;
    field.otherShape = alone.value ? shapeOf(alone.value) : advised;
    const isWhole = this.#isWhole(field);
    if (alone.value) return isWhole && field.entry ? field.otherShape : undefined;
    // Until that is answered, the text may yet prove to be a board.
    if (!alone.problem) field.problem = undefined;
    // In a board of another size, the mistake is not the size but, say, a repeated tile.
    else if (isWhole && !WRONG_COUNT.test(alone.problem.reason)) field.problem = alone.problem;
    return undefined;
  }

  /** Returns the shape to change to, if any. @param {Requests} requests */
  #readTogether(requests) {
    const { mistaken } = this;
    if (!mistaken) return undefined;
    const refused = [this.start, this.goal].filter(({ problem }) => problem);
    const pair = readPair(requests, this.#texts, this.shape);
    const shapeless = readPair(requests, this.#texts);
    for (const side of SIDES) this[side].board ??= pair.value?.[side];
    const refusal = pair.problem?.kind === "refused" ? pair.problem : undefined;
    const isAwaited = !shapeless.value && !shapeless.problem;
    if (!refusal || isAwaited) {
      // The texts are right, or may yet prove to be.
      for (const field of refused) field.problem = refusal ? undefined : pair.problem;
      return undefined;
    }
    if (shapeless.value) {
      const shape = shapeOf(shapeless.value.start);
      if (refused.some((field) => field.entry && this.#isWhole(field))) return shape;
      this[mistaken].otherShape = shape;
    }
    this.#blame(refusal);
    return undefined;
  }

  /** A text that is refused alone may be right, and only its partner wrong. @param {Problem} problem That of the pair. */
  #blame(problem) {
    const { start, goal } = this;
    if (goal.board || goal.otherShape || goal.text.trim() === "") return;
    if (problem.reason.startsWith("start: ") && start.problem) goal.problem = undefined;
    else {
      start.problem = undefined;
      goal.problem = { ...problem, reason: problem.reason.replace(/^goal: /, "") };
    }
  }

  /** A start that has been read is written out, since it may be a name. */
  get #texts() {
    const { start, goal } = this;
    return { start: start.board ? format(start.board) : start.text, goal: goal.text };
  }

  /** Whether a text is finished. A typed `123405` is not: it may be the beginning of a 3x3 board. @param {Field} field */
  #isWhole({ text, entry }) {
    const { rows, columns } = dimensions(this.shape);
    const words = text.match(/[^\s,;/|[\](){}]+/g) ?? [];
    const lengths = words.map((word) => word.length);
    // Without spaces or commas, each character is a cell.
    const isCompact = !/[ ,]/.test(text.trim());
    const cells = isCompact ? words.join("").length : Math.max(words.length, ...lengths);
    return entry === "pasted" || cells > rows * columns;
  }
}
