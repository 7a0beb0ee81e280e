// Draws what sets the puzzle: each side's text and small board, and the form for a new one.

/** @import { Side } from "./fields.js" */
/** @import { Model } from "./model.js" */
import { button, byId, fill, find, write } from "./dom.js";
import { SIDES } from "./fields.js";
import { dimensions, isPartial, SHAPES } from "./puzzle.js";
import { drawTiles } from "./tiles.js";
import { counted, sentence, withTimes } from "./words.js";

/** More columns than these are too small to read, side by side on a phone. */
const NARROW_COLUMNS = 5;

/** @param {HTMLSelectElement} menu */
export function listShapes(menu) {
  const [squares, oblongs] = ["Square", "Rows × columns"].map((label) =>
    Object.assign(document.createElement("optgroup"), { label }),
  );
  for (const shape of SHAPES) {
    const { rows, columns } = dimensions(shape);
    (rows === columns ? squares : oblongs).append(new Option(withTimes(shape), shape));
  }
  menu.append(squares, oblongs);
}

/** @param {Model} model */
export function drawSetup(model) {
  const { fields, shape, metric, dealError, game } = model;
  for (const side of SIDES) drawEditor(model, side);
  const { width = 0 } = fields.start.board ?? game?.puzzle.start ?? {};
  document.body.classList.toggle("wide", width > NARROW_COLUMNS);
  fill(find("#shape", HTMLSelectElement), shape);
  fill(find("#metric", HTMLSelectElement), metric);
  byId("exchange").ariaDisabled = String(
    fields.goal.board !== undefined && isPartial(fields.goal.board),
  );
  drawEarlierGames(model);
  const instead = dealError?.isReplaced ? " Here is a random board instead." : "";
  write("problem", dealError ? sentence(dealError.reason) + instead : "");
}

/** @param {Model} model @param {Side} side */
function drawEditor({ fields, game, deal }, side) {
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
  tray.classList.toggle("stale", !board);
  drawTiles(tray, board ?? game?.puzzle[side]);
}

/** @param {Model} model */
function drawEarlierGames({ earlierGames }) {
  const buttons = earlierGames.map(([key, { texts, line }]) => {
    const played = line.played > 0 ? `${counted(line.played, "move")} played` : "not begun";
    return Object.assign(button(key), {
      textContent: `${withTimes(texts.shape)}, ${played}: ${texts.start.text} to ${texts.goal.text}`,
    });
  });
  const list = byId("earlier-games");
  byId("earlier").hidden = buttons.length === 0;
  // An equal list is left alone, or its buttons would lose the focus.
  if (buttons.map(({ textContent }) => textContent).join("") !== list.textContent)
    list.replaceChildren(...buttons);
}
