// Taps and keys on the cells of a draft, as changes to it.

/** @import { Draft } from "./draft.js" */
import { byId, onPress } from "./dom.js";
import { focusCursor, isTypingOnly } from "./entry.js";
import { keyName } from "./gestures.js";

/** @type {Record<string, (draft: Draft) => void>} */
const KEYS = {
  arrowleft: (draft) => draft.moveTo(draft.cursor - 1),
  arrowright: (draft) => draft.moveTo(draft.cursor + 1),
  arrowup: (draft) => moveWithin(draft, draft.cursor - draft.width),
  arrowdown: (draft) => moveWithin(draft, draft.cursor + draft.width),
  home: (draft) => draft.moveTo(0),
  end: (draft) => draft.moveTo(Infinity),
  enter: (draft) => draft.type("\n"),
  backspace: (draft) => draft.backspace(),
  delete: (draft) => draft.erase(),
  u: (draft) => (draft.tileWith("u") ? draft.type("u") : draft.undo()),
  "ctrl+z": (draft) => draft.undo(),
};

/**
 * @param {object} actions
 * @param {(change: (draft: Draft) => void) => void} actions.change
 * @param {(text: string) => void} actions.paste
 */
export function onEntry({ change, paste }) {
  const cells = byId("cells");
  cells.addEventListener("focusin", ({ target }) => {
    // The cell that is the Tab stop has the cursor already.
    if (target instanceof HTMLInputElement && target.tabIndex < 0) {
      change((draft) => draft.moveTo(Number(target.dataset.cell)));
    }
  });
  cells.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement && !isTypingOnly()) {
      change((draft) => draft.tap(Number(target.dataset.cell)));
    }
  });
  // Not `keydown`, since a phone's keyboard may name no key.
  cells.addEventListener("input", (event) => {
    const { data } = /** @type {InputEvent} */ (event);
    change((draft) => (data ? draft.type(data) : draft.erase()));
  });
  cells.addEventListener("keydown", (event) => {
    const action = KEYS[keyName(event)];
    if (!action) return;
    event.preventDefault();
    change(action);
  });
  cells.addEventListener("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData?.getData("text").trim() ?? "");
  });

  /** @param {string} id @param {(draft: Draft) => void} action */
  const press = (id, action) =>
    onPress(id, (_, { detail }) => {
      change(action);
      // After a click the typing goes on. After a key, the button may be wanted again.
      if (detail > 0) focusCursor();
    });
  press("undo", (draft) => draft.undo());
  press("clear", (draft) => draft.clear());
  byId("typing").addEventListener("change", () => {
    change((draft) => draft.moveTo(draft.cursor));
    if (isTypingOnly()) focusCursor();
  });
}

/** Stays put at the top or the bottom edge. @param {Draft} draft @param {number} cell */
function moveWithin(draft, cell) {
  if (cell >= 0 && cell <= draft.tileCount) draft.moveTo(cell);
}
