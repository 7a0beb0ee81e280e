// Draws a board. Each tile keeps its button, so that it slides and keeps the focus.

/** @import { Board } from "./puzzle.js" */
import { button } from "./dom.js";
import { height, place, shapeOf } from "./puzzle.js";

export class Tiles {
  /** By tile; the first is the blank. @type {HTMLButtonElement[]} */
  buttons = [];

  /** @param {HTMLElement} tray @param {(tile: number) => void} pick */
  constructor(tray, pick) {
    this.tray = tray;
    this.pick = pick;
  }

  /** @param {Board} board */
  draw(board) {
    if (this.tray.dataset.shape !== shapeOf(board)) this.#build(board);
    for (const [tile, element] of this.buttons.entries()) {
      const { x, y } = place(board, tile);
      element.style.setProperty("--x", String(x));
      element.style.setProperty("--y", String(y));
      element.ariaLabel = `${tile ? `Tile ${tile}` : "Blank"}, row ${y + 1}, column ${x + 1}`;
    }
  }

  /** @param {Board} board */
  #build(board) {
    this.buttons = board.cells.map((_, tile) => {
      const element = button(tile ? String(tile) : "", () => this.pick(tile));
      element.className = tile ? "tile" : "tile blank";
      return element;
    });
    this.tray.dataset.shape = shapeOf(board);
    this.tray.style.setProperty("--columns", String(board.width));
    this.tray.style.setProperty("--rows", String(height(board)));
    this.tray.replaceChildren(...this.buttons);
  }
}
