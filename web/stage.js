// Draws the game: the large board, its counters and controls, and the strip of moves.

/** @import { Game } from "./game.js" */
/** @import { Model } from "./model.js" */
import { advice, lastMove } from "./coach.js";
import { button, byId, find, write } from "./dom.js";
import { tilesOf } from "./labels.js";
import { BLANK, direction, replay, rows } from "./puzzle.js";
import { drawTiles } from "./tiles.js";

/** @param {Model} model */
export function drawStage(model) {
  const { current, playable, mode, draft } = model;
  byId("stage").hidden = draft !== undefined;
  byId("stage").inert = !playable;
  drawBoard(model);
  drawAim(model.game);
  write("played", playable?.line.played ?? "–");
  write("left", movesLeft(current));
  write("wasted", current?.wasted() ?? "–");
  write("advice", playable ? advice(model, playable) : "");
  write("spoken", current && mode === "hand" ? lastMove(current) : "");
  drawControls(model);
  drawMoves(current, model.isHiding);
}

/** @param {Game} [game] */
function movesLeft(game) {
  if (!game?.ahead()) return "–";
  const { upper, isProved } = game.left();
  return isProved ? upper : `≤ ${upper}`;
}

/** On a phone the goal's editor is out of sight during play, and it never shows the goal of one row. @param {Game} [game] */
function drawAim(game) {
  const { phase, solutions } = game?.aim ?? {};
  byId("reminder").classList.toggle("of-phase", phase !== undefined);
  write("aim", phase?.row ? `Row ${phase.row}` : "Goal");
  drawTiles(byId("target"), solutions?.goal);
}

/** @param {Model} model */
function drawControls({ current, playable, mode, isHinting, isHiding }) {
  write("play", mode === "playing" ? "Pause" : "Play");
  byId("hint").ariaPressed = String(isHinting);
  find("#hide", HTMLInputElement).checked = isHiding;
  byId("next-row").classList.toggle("primary", Boolean(playable?.isAtAim && !playable.isSolved));

  const { played, length, canRedo } = playable?.line ?? {};
  const canShow = current?.ahead()?.length;
  const isEnabled = {
    rewind: played,
    back: played,
    play: canShow,
    forward: canShow || canRedo,
    finish: canShow,
    restart: length,
    "next-row": playable?.canBeginPhase,
    "all-rows": playable?.aim.phase,
  };
  // Not `disabled`, which would drop the focus at either end of the solution.
  for (const [id, is] of Object.entries(isEnabled)) byId(id).ariaDisabled = String(!is);
}

/** @param {Model} model */
function drawBoard({ fields, game, current, playable, isHinting }) {
  const buttons = drawTiles(byId("board"), game?.board ?? fields.start.board);
  const isWon = playable?.isSolved && playable.line.played > 0 && !playable.line.isAssisted();
  byId("board").classList.toggle("solved", isWon === true);
  if (!game) return;
  const [{ board }, { goal }] = [game, game.aim.solutions];
  const wanted = new Set(tilesOf(goal));
  const hinted = isHinting ? current?.ahead()?.[0] : undefined;
  byId("board").classList.toggle("unproved", !game.left().isProved);
  for (const [cell, element] of buttons.entries()) {
    const towards = direction(board, cell);
    element.dataset.direction = towards ?? "";
    element.ariaDisabled = String(!towards);
    element.classList.toggle("home", goal.cells[cell] === board.cells[cell]);
    element.classList.toggle("free", !wanted.has(board.cells[cell]));
    element.classList.toggle("hinted", cell === hinted);
  }
  const lines = rows(board).map((row) => row.join(", ").replace(BLANK, "blank"));
  write("position", lines.map((line, y) => `Row ${y + 1}: ${line}.`).join(" "));
}

/** @param {Game | undefined} game @param {boolean} isHiding */
function drawMoves(game, isHiding) {
  const list = byId("moves");
  const moves = game?.allMoves.slice(0, isHiding ? game.line.played : Infinity) ?? [];
  while (list.children.length > moves.length) list.lastElementChild?.remove();
  while (list.children.length < moves.length) addChip(list);
  if (!game) return;
  const { played, length } = game.line;
  const chips = list.querySelectorAll("button");
  for (const [at, { board, move }] of replay(game.puzzle.start, moves).entries()) {
    const [chip, tile, towards] = [chips[at], board.cells[move], direction(board, move)];
    const isWasted = game.isWasted(at);
    const label = `Move ${at + 1}: ${tile} ${towards}${isWasted ? ", wasted" : ""}`;
    if (chip.ariaLabel !== label) {
      [chip.ariaLabel, chip.textContent, chip.dataset.direction] = [label, tile, towards];
    }
    chip.classList.toggle("wasted", isWasted);
    chip.classList.toggle("played", at < played);
    chip.classList.toggle("undone", at >= played && at < length);
    chip.ariaCurrent = at + 1 === played ? "step" : null;
    // The step buttons reach every move without dozens of tab stops.
    chip.tabIndex = at === Math.max(played - 1, 0) ? 0 : -1;
  }
  reveal(list, Math.max(played - 1, 0));
}

/** @param {HTMLElement} list */
function addChip(list) {
  const chip = button(list.children.length + 1);
  list.appendChild(document.createElement("li")).append(chip);
}

/** Scrolls the list alone, and not the page. @param {HTMLElement} list @param {number} at */
function reveal(list, at) {
  const item = list.children[at];
  if (!(item instanceof HTMLElement)) return;
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) {
    list.scrollTop = item.offsetTop - item.offsetHeight;
  }
}
