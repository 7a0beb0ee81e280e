// The two texts and the shape, and the boards that they make.
//
// Typing changes only the text that is typed. The shape changes when it is chosen, or when a text
// that cannot be half-typed is a board of another one.

/** @import { Board } from "./puzzle.js" */
/** @import { Problem, Requests } from "./requests.js" */
import { format, height, isName, shapeOf } from "./puzzle.js";
import { read } from "./questions.js";

/** @typedef {"start" | "goal"} Side */
/**
 * @typedef {object} Field
 * @property {string} text
 * @property {"typed" | "pasted"} [entry] How the user put it there.
 * @property {Board} [board] Absent until the text has been read.
 * @property {Problem} [problem] Why it has not been.
 * @property {string} [otherShape] A shape in which it would be a board.
 */

/** @type {Side[]} */
export const SIDES = ["start", "goal"];

/** @param {Board} board @returns {Field} */
export const written = (board) => ({ text: format(board), board });

export class Fields {
  /** @param {Field} start @param {Field} goal @param {string} shape Empty if the texts are to tell it. */
  constructor(start, goal, shape) {
    this.start = start;
    this.goal = goal;
    this.shape = shape;
  }

  /** The first side whose text is no board. */
  get mistaken() {
    return SIDES.find((side) => this[side].problem?.kind === "refused");
  }

  /** Reads both texts anew. A goal of the old shape gives way to `last`. @param {string} shape */
  reshape(shape) {
    const isOutgrown = this.goal.board && !isName(this.goal.text);
    this.goal = { text: isOutgrown ? "last" : this.goal.text };
    this.start = { text: this.start.text };
    this.shape = shape;
  }

  /** Asks for what is not read yet, and takes what has been answered. @param {Requests} requests */
  advance(requests) {
    if (!this.shape) this.#findShape(requests);
    for (const side of this.shape ? SIDES : []) {
      const shape = this.#read(this[side], requests);
      if (!shape) continue;
      this.reshape(shape);
      this.advance(requests);
    }
  }

  /** As the library reads a pair: the rows of either tell the shape of both. @param {Requests} requests */
  #findShape(requests) {
    const fields = [this.start, this.goal].filter(({ text }) => !isName(text));
    const outcomes = fields.map(({ text }) => read(requests, text));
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
    // Until that is answered, the text may yet prove to be a board.
    if (!alone.value && !alone.problem) field.problem = undefined;
    const advised = problem.settings?.find(({ name }) => name === "shape")?.value ?? undefined;
    field.otherShape = alone.value ? shapeOf(alone.value) : advised;
    if (!alone.value || !field.entry) return undefined;
    const [rows, columns] = this.shape.split("x").map(Number);
    const isWhole = field.entry === "pasted" || alone.value.cells.length > rows * columns;
    return isWhole ? field.otherShape : undefined;
  }
}
