// Taps, drags and arrow keys, as the tile that they mean to slide.

/** @import { Board } from "./puzzle.js" */
import { byId, onPress } from "./dom.js";
import { direction, neighbour } from "./puzzle.js";

/** Longer than the slip that a browser still takes for a tap. */
const DRAG_PX = 16;

/** @param {() => Board | undefined} board The one that can be played. @param {(tile: number) => void} push */
export function onSlide(board, push) {
  /** The press on a tile, until it has made its move. @type {PointerEvent | undefined} */
  let press;
  let isDragged = false;

  byId("board").addEventListener("pointerdown", (event) => {
    [press, isDragged] = [event.button === 0 ? event : undefined, false];
  });
  for (const end of ["pointerup", "pointercancel"]) {
    document.addEventListener(end, () => {
      press = undefined;
    });
  }
  document.addEventListener("pointermove", ({ clientX, clientY, pointerId }) => {
    if (press?.pointerId !== pointerId || !(press.target instanceof HTMLButtonElement)) return;
    const [x, y, tile] = [
      clientX - press.clientX,
      clientY - press.clientY,
      Number(press.target.value),
    ];
    isDragged ||= Math.hypot(x, y) > DRAG_PX;
    const now = board();
    const way = now && direction(now, tile);
    if (!way || { left: -x, right: x, up: -y, down: y }[way] <= DRAG_PX) return;
    press = undefined;
    push(tile);
  });
  // The click that ends a drag would slide the tile back. One made by a key has no `detail`.
  onPress("board", (tile, { detail }) => {
    if (!isDragged || detail === 0) push(Number(tile));
  });

  document.addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
    const now = board();
    if (!now || !key?.startsWith("Arrow") || altKey || ctrlKey || metaKey || shiftKey) return;
    if (target instanceof Element && target.closest("input, select, textarea")) return;
    event.preventDefault();
    const tile = neighbour(now, key.slice("Arrow".length).toLowerCase());
    if (tile) push(tile);
  });
}

/**
 * Calls `chosen` with a menu's new value, and with whether the choice is final: keys that walk
 * through a closed menu change it at every step.
 * @param {HTMLSelectElement} menu @param {(value: string, isFinal: boolean) => void} chosen
 */
export function onChoice(menu, chosen) {
  let isWalking = false;
  menu.addEventListener("keydown", ({ key }) => {
    isWalking = key !== "Enter";
    setTimeout(() => {
      isWalking = false;
    });
  });
  menu.addEventListener("change", () => chosen(menu.value, !isWalking));
}
