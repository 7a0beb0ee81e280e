// Draws a board. Its buttons stand in reading order, for screen readers.

/** @import { Board } from "./puzzle.js" */
import { button } from "./dom.js";
import { ANY, BLANK, dimensions, place, shapeOf } from "./puzzle.js";

const SLIDE = { duration: 160, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Lays out a tray, and returns whether its shape has changed. @param {HTMLElement} tray @param {string} shape */
export function setShape(tray, shape) {
  if (tray.dataset.shape === shape) return false;
  const { rows, columns } = dimensions(shape || "3x3");
  tray.dataset.shape = shape;
  tray.style.setProperty("--rows", String(rows));
  tray.style.setProperty("--columns", String(columns));
  return true;
}

/** Makes the type small enough for the longest of these. @param {HTMLElement} tray @param {string[]} tiles */
export function fitLabels(tray, tiles) {
  tray.style.setProperty("--digits", String(Math.max(2, ...tiles.map((tile) => tile.length))));
}

/** Returns the buttons, in reading order. @param {HTMLElement} tray @param {Board} [board] */
export function drawTiles(tray, board) {
  if (setShape(tray, board ? shapeOf(board) : "")) tray.replaceChildren();
  if (!board) return [];
  fitLabels(tray, board.cells);

  const before = [...tray.querySelectorAll("button")];
  const moved = before.filter((element, cell) => element.value !== board.cells[cell]);
  const buttons = board.cells.map((tile, cell) => {
    if (before[cell]?.value === tile) return before[cell];
    const at = moved.findIndex((element) => element.value === tile);
    return at < 0 ? newTile(tile) : moved.splice(at, 1)[0];
  });
  for (const unused of moved) unused.remove();
  const focused = document.activeElement;
  for (const [cell, element] of buttons.entries()) {
    const [{ x, y }, from] = [place(board, cell), before.indexOf(element)];
    const name = element.value === BLANK ? "Blank" : `Tile ${element.value}`;
    element.ariaLabel = `${name}, row ${y + 1}, column ${x + 1}`;
    if (tray.children[cell] !== element) tray.insertBefore(element, tray.children[cell] ?? null);
    if (from >= 0 && from !== cell) glide(element, place(board, from), { x, y });
  }
  // A button loses the focus when it is moved.
  buttons.find((element) => element === focused)?.focus({ preventScroll: true });
  return buttons;
}

/** @param {string} tile */
function newTile(tile) {
  const element = button(tile);
  element.textContent = tile === BLANK ? "" : tile;
  element.tabIndex = -1;
  element.className = { [BLANK]: "tile blank", [ANY]: "tile free" }[tile] ?? "tile";
  return element;
}

/** @param {HTMLElement} element @param {{x: number, y: number}} from @param {{x: number, y: number}} to */
function glide(element, from, to) {
  if (stillness.matches) return;
  const offset = [from.x - to.x, from.y - to.y]
    .map((cells) => `calc(${cells} * var(--cell))`)
    .join(" ");
  element.animate({ translate: [offset, "0 0"] }, SLIDE);
}
