// Taps, drags and keys during play, as what they mean.

/** @import { Board } from "./puzzle.js" */
import { byId, isInView } from "./dom.js";
import { direction, height, movesTowards } from "./puzzle.js";

/** Longer than the slip that a browser still takes for a tap. */
const DRAG_PX = 16;

/** @param {() => Board | undefined} board The one that can be played. @param {(cell: number) => void} push */
export function onSlide(board, push) {
  const tray = byId("board");
  // The whole board is one Tab stop, with the arrow keys inside it.
  tray.tabIndex = 0;
  /** The press on a tile, until it has made its move. @type {{event: PointerEvent, cell: number} | undefined} */
  let press;
  let isDragged = false;

  tray.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event, tray, board());
    press = event.button === 0 && cell !== undefined ? { event, cell } : undefined;
    isDragged = false;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    document.addEventListener(end, () => {
      press = undefined;
    });
  }
  document.addEventListener("pointermove", ({ clientX, clientY, pointerId }) => {
    if (press?.event.pointerId !== pointerId) return;
    const { event, cell } = press;
    const [x, y] = [clientX - event.clientX, clientY - event.clientY];
    isDragged ||= Math.hypot(x, y) > DRAG_PX;
    const now = board();
    const towards = now && direction(now, cell);
    if (!towards || { left: -x, right: x, up: -y, down: y }[towards] <= DRAG_PX) return;
    press = undefined;
    push(cell);
  });
  // Otherwise the browser takes a quick swipe for a fling, and the next tap only stops that.
  tray.addEventListener("touchmove", (event) => isDragged && event.preventDefault(), {
    passive: false,
  });
  tray.addEventListener("click", (event) => {
    // A click that no pointer made has no `detail`. One that ends a drag is no tap.
    const { detail, target } = event;
    const cell = cellAt(event, tray, board());
    if (detail === 0 && target instanceof HTMLButtonElement)
      push([...tray.children].indexOf(target));
    else if (!isDragged && cell !== undefined) push(cell);
  });

  onKey((key) => {
    const now = board();
    if (!now || !key.startsWith("arrow")) return false;
    // Somebody who reads the moves, or another part of the page, scrolls with these keys.
    if (document.activeElement?.closest("#moves") || !isInView(tray)) return false;
    const [move] = movesTowards(now, key.slice("arrow".length));
    if (move !== undefined) push(move);
    return true;
  });
}

/**
 * The cell under the pointer. The element there may be a tile that is still gliding away, which the
 * second click of a double click would slide back.
 * @param {MouseEvent} event @param {HTMLElement} tray @param {Board} [board]
 */
function cellAt({ clientX, clientY }, tray, board) {
  if (!board) return undefined;
  const { left, top } = tray.getBoundingClientRect();
  const size = tray.clientWidth / board.width;
  const x = Math.floor((clientX - left - tray.clientLeft) / size);
  const y = Math.floor((clientY - top - tray.clientTop) / size);
  const isInside = x >= 0 && x < board.width && y >= 0 && y < height(board);
  return isInside ? y * board.width + x : undefined;
}

/** A key in lower case, such as `h`, `arrowup` or `ctrl+z`. Empty with any other modifier. @param {KeyboardEvent} event */
export function keyName({ key = "", altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || shiftKey) return "";
  return `${ctrlKey || metaKey ? "ctrl+" : ""}${key.toLowerCase()}`;
}

/** Offers the keys that no field, menu or list needs. @param {(key: string) => boolean} take Returns whether it took the key. */
export function onKey(take) {
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const fields = "input:not([type=checkbox]), select, textarea, #solution";
    if (target instanceof Element && target.closest(fields)) return;
    if (take(keyName(event))) event.preventDefault();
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
