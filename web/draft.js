// A board that is being entered cell by cell, by taps or by keys.

/** @import { Side } from "./fields.js" */
/** @import { Board } from "./puzzle.js" */
import { usualTiles, without } from "./labels.js";
import { ANY, BLANK, dimensions, isPartial, MAX_LENGTH } from "./puzzle.js";

/** @typedef {string | undefined} Cell A tile, the blank, `?`, or nothing yet. */
/** @typedef {{side: Side, shape: string, tiles: string[], states: {grid: (Cell | null)[], cursor: number}[]}} SavedDraft The last state is the present one. */

const SAVED_UNDOS = 10;

export class Draft {
  /** The cell that takes the keys, in reading order. */
  cursor = 0;
  /** The largest board. A smaller one is its top left corner, so a change of size loses nothing. @type {Cell[]} */
  #grid = [];
  /** Whether the cursor's cell holds a number that another digit would continue. */
  #isMidNumber = false;
  /** @type {{grid: Cell[], cursor: number}[]} */
  #history = [];

  /** The tiles of the puzzle that it was opened for, in order. */
  #givenTiles;

  /** @param {Side} side @param {string} shape @param {string[]} tiles @param {Board} [board] What it holds at first. */
  constructor(side, shape, tiles, board) {
    this.side = side;
    this.shape = shape;
    this.#givenTiles = tiles;
    const showsBlank = board && isPartial(board);
    for (const [cell, tile] of board?.cells.entries() ?? []) {
      if (tile !== BLANK || showsBlank) this.#grid[this.#index(cell)] = tile;
    }
  }

  /** JSON has turned the empty cells into `null`. @param {SavedDraft} saved */
  static restore({ side, shape, tiles, states }) {
    const draft = new Draft(side, shape, tiles);
    draft.#history = states.map(({ grid, cursor }) => ({
      grid: grid.map((tile) => tile ?? undefined),
      cursor,
    }));
    draft.undo();
    return draft;
  }

  /** @returns {SavedDraft} */
  save() {
    const { side, shape, cursor } = this;
    const states = [...this.#history.slice(-SAVED_UNDOS), { grid: this.#grid, cursor }];
    return { side, shape, tiles: this.#givenTiles, states };
  }

  get width() {
    return dimensions(this.shape).columns;
  }

  /** The number of tiles on a whole board. */
  get tileCount() {
    return dimensions(this.shape).rows * this.width - 1;
  }

  /** In reading order. */
  get cells() {
    return Array.from({ length: this.tileCount + 1 }, (_, cell) => this.#grid[this.#index(cell)]);
  }

  /** The tiles of the puzzle, unless the usual numbers suit the size or the cells better. */
  get tiles() {
    const [given, usual] = [this.#givenTiles, usualTiles(this.tileCount)];
    const strays = (/** @type {string[]} */ tiles) => without(this.#filled, tiles).length;
    return given.length === usual.length && strays(given) <= strays(usual) ? given : usual;
  }

  /** The tiles that have no cell yet, lowest first. */
  get missing() {
    return without(this.tiles, this.#filled);
  }

  /** What appears too often, or is no tile. Only a goal may have `?`. */
  get mistakes() {
    const strays = without(this.#filled, [BLANK, ...this.tiles]);
    return strays.filter((tile) => tile !== ANY || this.side !== "goal");
  }

  /** The board, once every tile has its cell, and the blank the one that is left. A goal with `?` must be full. @returns {Board | undefined} */
  get board() {
    const { cells, width } = this;
    const isFull = isPartial(this) ? !cells.includes(undefined) : this.missing.length === 0;
    if (!isFull || this.mistakes.length > 0) return undefined;
    return { cells: cells.map((tile) => tile ?? BLANK), width };
  }

  get isEmpty() {
    return this.#grid.every((tile) => tile === undefined);
  }

  get isUnfinished() {
    return !this.isEmpty && !this.board;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {string} shape */
  resize(shape) {
    this.shape = shape;
    this.moveTo(Math.max(this.cells.indexOf(undefined), 0));
  }

  /** Stops at the first cell and at the last. @param {number} cell */
  moveTo(cell) {
    this.cursor = Math.min(Math.max(cell, 0), this.tileCount);
    this.#isMidNumber = false;
  }

  /** Puts the lowest missing tile in an empty cell, or empties a full one. @param {number} cell */
  tap(cell) {
    this.moveTo(cell);
    this.#put(this.#atCursor === undefined ? this.missing[0] : undefined);
  }

  /** Whether a text is at most one row's numbers, such as `7 11 4 14`, and so no whole board. @param {string} text */
  isRow(text) {
    const words = text.split(/[ ,\t]+/);
    const areNumbers = words.length <= this.width && words.every((word) => word.length <= 2);
    return areNumbers || text.length <= 3;
  }

  /** The cursor moves on as soon as a number is complete, or at a separator. @param {string} text */
  type(text) {
    for (const key of text) {
      if (/\d/.test(key)) this.#typeDigit(key);
      else this.#typeSign(key);
    }
  }

  /** The tile that has this letter, in either case. @param {string} letter */
  tileWith(letter) {
    return this.tiles.find((tile) => tile.toLowerCase() === letter.toLowerCase());
  }

  /** Empties the cursor's cell. */
  erase() {
    this.#isMidNumber = false;
    this.#put(undefined);
  }

  /** Empties the cursor's cell, or the one before if that is empty already. */
  backspace() {
    if (this.#atCursor === undefined) this.moveTo(this.cursor - 1);
    this.erase();
  }

  clear() {
    if (!this.isEmpty) this.#remember();
    this.#grid = [];
    this.moveTo(0);
  }

  undo() {
    const last = this.#history.pop();
    if (!last) return;
    this.#grid = last.grid;
    this.moveTo(last.cursor);
  }

  get #atCursor() {
    return this.#grid[this.#index(this.cursor)];
  }

  /** @param {number} cell */
  #index(cell) {
    return Math.floor(cell / this.width) * MAX_LENGTH + (cell % this.width);
  }

  get #filled() {
    return this.cells.filter((tile) => tile !== undefined);
  }

  /** @param {string} digit */
  #typeDigit(digit) {
    const { tiles } = this;
    const number = this.#isMidNumber ? this.#atCursor + digit : digit;
    this.#put(number === "0" && !tiles.includes("0") ? BLANK : number);
    this.#isMidNumber = tiles.some((tile) => tile !== number && tile.startsWith(number));
    if (!this.#isMidNumber) this.moveTo(this.cursor + 1);
  }

  /** A letter, a mark for the blank, `?`, or else a separator. @param {string} key */
  #typeSign(key) {
    if (this.#isMidNumber) this.moveTo(this.cursor + 1);
    if (!/[a-z._*?]/i.test(key)) return;
    this.#put(this.tileWith(key) ?? (/[.x_*]/i.test(key) ? BLANK : key));
    this.moveTo(this.cursor + 1);
  }

  /** The digits of one number are undone together. @param {Cell} value */
  #put(value) {
    if (value === this.#atCursor) return;
    if (!this.#isMidNumber) this.#remember();
    this.#grid[this.#index(this.cursor)] = value;
  }

  #remember() {
    this.#history.push({ grid: [...this.#grid], cursor: this.cursor });
  }
}
