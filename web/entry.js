// Draws a draft on the large board, with a text field for each cell.

/** @import { Draft } from "./draft.js" */
/** @import { Model } from "./model.js" */
/** @import { Board } from "./puzzle.js" */
import { byId, fill, find, write } from "./dom.js";
import { ANY, BLANK, isPartial, shapeOf } from "./puzzle.js";
import { drawTiles, fitLabels, setShape } from "./tiles.js";
import { GOAL_WORDS, sentence, withTimes } from "./words.js";

const UNUSUAL_GOAL = "The goal is not the usual one, with the blank last. Is that what you want?";

/** Whether a tap only moves the cursor, and brings up a phone's keyboard. */
export const isTypingOnly = () => find("#typing", HTMLInputElement).checked;

/** @param {Model} model */
export function drawEntry({ draft, draftGoal, fields, current, hasUnusualGoal }) {
  byId("entry").hidden = !draft;
  if (!draft) return;
  drawCells(draft);
  fill(find("#size", HTMLSelectElement), draft.shape);
  byId("entry-goal").hidden = draft.side === "goal";
  write("entry-goal-name", goalCaption(draft, draftGoal, fields.goal.name));
  drawTiles(byId("entry-goal-board"), draftGoal);
  const moves = current?.solution?.moves;
  write("prompt", hasUnusualGoal ? UNUSUAL_GOAL : prompt(draft, moves === null));
  byId("undo").ariaDisabled = String(!draft.canUndo);
  byId("clear").ariaDisabled = String(draft.isEmpty);
  write("done", moves?.length ? "Show the moves" : "Close");
  byId("done").classList.toggle("primary", Boolean(moves?.length));
}

/** @param {Draft} draft @param {Board} [goal] @param {string} [name] */
function goalCaption(draft, goal, name) {
  if (!goal) return "No goal yet";
  if (shapeOf(goal) !== draft.shape) return withTimes(`Goal: still ${shapeOf(goal)}`);
  return `Goal: ${name ? GOAL_WORDS[name] : "your own"}`;
}

export function focusCursor() {
  find('#cells [tabindex="0"]', HTMLInputElement).focus({ preventScroll: true });
}

/** @param {Draft} draft */
function drawCells({ side, shape, width, cells, cursor, tiles, mistakes }) {
  const tray = byId("cells");
  const hasFocus = tray.contains(document.activeElement);
  if (setShape(tray, shape)) tray.replaceChildren(...cells.map((_, cell) => newCell(cell, width)));
  fitLabels(tray, tiles);
  const keyboard = /\d/.test(tiles[0]) ? "numeric" : "text";
  tray.ariaLabel = `The ${side}, cell by cell`;
  tray.dataset.side = side;
  for (const [cell, field] of tray.querySelectorAll("input").entries()) {
    const tile = cells[cell];
    fill(field, tile === BLANK ? "0" : (tile ?? ""));
    field.classList.toggle("empty", !tile || tile === BLANK);
    field.ariaInvalid = String(tile !== undefined && mistakes.includes(tile));
    field.inputMode = isTypingOnly() ? keyboard : "none";
    // The whole board is one Tab stop.
    field.tabIndex = cell === cursor ? 0 : -1;
  }
  if (hasFocus) focusCursor();
}

/** @param {number} cell @param {number} width */
function newCell(cell, width) {
  const field = document.createElement("input");
  field.className = "tile";
  field.autocomplete = "off";
  field.dataset.cell = String(cell);
  field.ariaLabel = `Row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
  return field;
}

/** @param {Draft} draft @param {boolean} isUnsolvable */
function prompt(draft, isUnsolvable) {
  const { side, missing, mistakes, isEmpty } = draft;
  if (mistakes.length > 0) return mistake(draft, mistakes[0]);
  if (isUnsolvable) return "Check the tiles. If they are right, press Close.";
  if (draft.board) return "To move a tile, tap it first. For another board, press Clear.";
  if (isPartial(draft)) return "Fill every cell, with ? for any tile.";
  const board = side === "goal" ? "goal" : "puzzle";
  const task = isTypingOnly()
    ? "type the numbers row by row, with 0 for the blank"
    : `tap the cell of tile ${missing[0]} in your ${board}, or type the numbers row by row`;
  return sentence(isEmpty ? `choose the size, then ${task}` : task);
}

/** @param {Draft} draft @param {string} tile */
function mistake({ shape, tiles, cells }, tile) {
  if (tile === BLANK) return "There are two blanks.";
  if (tile === ANY) return "Only a goal may have ? for any tile.";
  if (tiles.includes(tile)) {
    const times = cells.filter((other) => other === tile).length;
    return `Tile ${tile} appears ${times === 2 ? "twice" : `${times} times`}.`;
  }
  return withTimes(`This ${shape} puzzle has no tile ${tile}. Enter other tiles as text.`);
}
