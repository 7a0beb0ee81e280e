// Draws what sets the puzzle: each side's text and small board, and the form for a new one.

/** @import { Side } from "./fields.js" */
/** @import { Model } from "./model.js" */
import { byId, find, write } from "./dom.js";
import { SIDES } from "./fields.js";
import { drawTiles } from "./tiles.js";
import { sentence, withTimes } from "./words.js";

const LENGTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
/** More columns than these are too small to touch, side by side on a phone. */
const NARROW_COLUMNS = 5;

export function listShapes() {
  for (const rows of LENGTHS) {
    for (const columns of LENGTHS) {
      const shape = `${rows}x${columns}`;
      byId(rows === columns ? "squares" : "oblongs").append(new Option(withTimes(shape), shape));
    }
  }
}

/** @param {Model} model */
export function drawSetup(model) {
  const { fields, metric, misdeal, game } = model;
  for (const side of SIDES) drawEditor(model, side);
  document.body.classList.toggle("wide", (game?.puzzle.goal.width ?? 0) > NARROW_COLUMNS);
  fill(find("#shape", HTMLSelectElement), fields.shape);
  fill(find("#metric", HTMLSelectElement), metric);
  const instead = misdeal?.isReplaced ? " Here is a random board instead." : "";
  write("problem", misdeal ? sentence(misdeal.reason) + instead : "");
}

/** @param {Model} model @param {Side} side */
function drawEditor({ fields, game, held, deal }, side) {
  const { text, board, problem, otherShape } = fields[side];
  const isMistaken = problem?.kind === "refused" && !deal;
  const field = find(`#${side}`, HTMLTextAreaElement);
  fill(field, text);
  // For browsers without `field-sizing`.
  field.rows = Math.min(Math.max(text.split("\n").length, Math.ceil(text.length / 24)), 8);
  field.ariaInvalid = String(isMistaken);
  write(`${side}-error`, isMistaken ? sentence(problem.reason) : "");

  const offer = find(`#${side}-shape`, HTMLButtonElement);
  offer.hidden = !isMistaken || !otherShape;
  offer.value = otherShape ?? "";
  offer.textContent = `Use the shape ${withTimes(offer.value)}`;

  const tray = byId(`${side}-board`);
  tray.inert = !board;
  for (const element of drawTiles(tray, board ?? game?.puzzle[side])) {
    element.ariaPressed = String(held?.side === side && held.tile === Number(element.value));
  }
}

/** Leaves an equal value alone, or the caret would move. @param {{value: string}} control @param {string} value */
function fill(control, value) {
  if (control.value !== value) control.value = value;
}
