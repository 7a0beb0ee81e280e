// One board to set: a text field, and small tiles to swap.

/** @import { Board } from "./puzzle.js" */
import { find, write } from "./dom.js";
import { format, swap } from "./puzzle.js";
import { Tiles } from "./tiles.js";

export class Editor {
  /** What is wrong with the text, if anything. */
  error = "";
  /** @type {Board | undefined} */
  #board;
  /** The first tile of a swap. @type {number | undefined} */
  #held;

  /**
   * @param {"start" | "goal"} side
   * @param {() => void} typed
   * @param {(board: Board) => void} swapped
   */
  constructor(side, typed, swapped) {
    this.side = side;
    this.swapped = swapped;
    this.field = find(`#${side}`, HTMLTextAreaElement);
    this.field.addEventListener("input", () => {
      this.#fit();
      typed();
    });
    this.tiles = new Tiles(find(`#${side}-editor .board`, HTMLElement), (tile) => this.#pick(tile));
    this.tiles.tray.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hold());
  }

  /** @param {Board} board */
  draw(board) {
    this.#board = board;
    this.tiles.draw(board);
    this.#hold();
  }

  /** @param {Board | string} content */
  fill(content) {
    this.field.value = typeof content === "string" ? content : format(content);
    this.#fit();
    this.complain("");
  }

  /** @param {string} error */
  complain(error) {
    this.error = error;
    this.field.ariaInvalid = String(error !== "");
    write(`${this.side}-error`, error);
  }

  /** For browsers without `field-sizing`. */
  #fit() {
    this.field.rows = Math.min(this.field.value.split("\n").length, 8);
  }

  /** @param {number} tile */
  #pick(tile) {
    const held = this.#held;
    this.#hold(held === undefined ? tile : undefined);
    if (this.#board && held !== undefined && held !== tile) {
      this.swapped(swap(this.#board, held, tile));
    }
  }

  /** @param {number} [held] */
  #hold(held) {
    this.#held = held;
    for (const [tile, element] of this.tiles.buttons.entries()) {
      element.ariaPressed = String(tile === held);
    }
  }
}
