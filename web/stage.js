// Draws the game: the large board, its counters, the coach and the list of moves.

/** @import { Game, Way } from "./game.js" */
/** @import { Model } from "./model.js" */
import { button, byId, write } from "./dom.js";
import { isProved } from "./game.js";
import { direction, rows, slide } from "./puzzle.js";
import { drawTiles } from "./tiles.js";
import { counted, instruction, sentence } from "./words.js";

/** @param {Model} model */
export function drawStage(model) {
  const { game, current, playable, mode } = model;
  byId("stage").inert = !playable;
  drawBoard(model);
  // On a phone the goal's editor is out of sight during play.
  drawTiles(byId("target"), game?.puzzle.goal);
  write("played", playable?.played ?? "–");
  write("left", movesLeft(current?.here.way));
  write("wasted", current?.wasted() ?? "–");
  write("advice", playable ? advice(model, playable) : "");
  write("spoken", current && mode === "hand" ? lastMove(current) : "");
  write("play", mode === "playing" ? "Pause" : "Play");
  byId("hint").ariaPressed = String(model.isHinting);

  // Not `disabled`, which would drop the focus at either end of the solution.
  const isAtEnd = !current || current.played === current.moves.length;
  for (const id of ["rewind", "back"]) byId(id).ariaDisabled = String(!playable?.played);
  for (const id of ["play", "forward", "finish"]) byId(id).ariaDisabled = String(isAtEnd);
  byId("restart").ariaDisabled = String(!playable || playable.line.length === 1);
  drawMoves(current);
}

/** @param {Way} [way] */
function movesLeft(way) {
  if (!way?.tiles) return "–";
  return isProved(way) ? way.lower : `≤ ${way.tiles.length}`;
}

/** @param {Model} model @param {Game} game */
function advice({ current, failure, isHinting, mode }, game) {
  if (game.isSolved) return ending(game);
  const { board, way } = game.here;
  if (failure && !(current && way)) return `${sentence(failure.reason)} You can play on.`;
  if (!current || !way) return "Thinking…";
  if (!way.tiles) return "You can slide, but never reach the goal.";
  if (isHinting) return sentence(instruction(board, way.tiles[0]));
  const next = game.moves[game.played];
  if (mode !== "hand" && next) return `Next: ${instruction(board, next)}.`;
  return "Tap or drag a tile, or use the arrow keys.";
}

/** @param {Game} game */
function ending(game) {
  const { played, isAssisted, line } = game;
  const moves = counted(played, "move");
  if (played === 0) return "The start is the goal already.";
  if (isAssisted) return `That is the goal, after ${moves}. Now try it without help.`;
  if (played === line[0].way?.lower) return `Solved in ${moves}: the fewest possible.`;
  const isBeatable = played > (line[0].way?.tiles?.length ?? Infinity);
  return `Solved in ${moves}.${isBeatable ? " Try for fewer?" : ""}`;
}

/** For screen readers. @param {Game} game */
function lastMove({ here, line, played }) {
  if (!played) return "At the start.";
  const moved = `${here.tile} went ${direction(line[played - 1].board, here.tile)}.`;
  if (!here.way?.tiles) return moved;
  const left = counted(here.way.tiles.length, "move");
  return `${moved} ${isProved(here.way) ? left : `At most ${left}`} to go.`;
}

/** @param {Model} model */
function drawBoard({ game, current, playable, isHinting }) {
  const buttons = drawTiles(byId("board"), game?.here.board);
  const isWon = playable?.isSolved && playable.played > 0 && !playable.isAssisted;
  byId("board").classList.toggle("solved", isWon === true);
  if (!game) return;
  const { board } = game.here;
  const hinted = isHinting ? current?.here.way?.tiles?.[0] : undefined;
  for (const [cell, element] of buttons.entries()) {
    const tile = board.cells[cell];
    const way = direction(board, tile);
    element.dataset.way = way ?? "";
    element.ariaDisabled = String(!way);
    element.tabIndex = way ? 0 : -1;
    element.classList.toggle("home", game.puzzle.goal.cells[cell] === tile);
    element.classList.toggle("hinted", tile === hinted);
  }
  const lines = rows(board).map((row) => row.map((tile) => tile || "blank").join(", "));
  write("position", lines.map((line, y) => `Row ${y + 1}: ${line}.`).join(" "));
}

/** @param {Game} [game] */
function drawMoves(game) {
  const list = byId("moves");
  const moves = game?.moves ?? [];
  while (list.children.length > moves.length) list.lastElementChild?.remove();
  while (list.children.length < moves.length) addChip(list);
  if (!game) return;
  let board = game.puzzle.start;
  for (const [at, chip] of [...list.querySelectorAll("button")].entries()) {
    const [tile, way] = [moves[at], direction(board, moves[at])];
    const isWasted =
      at + 1 < game.line.length && (game.wasted(at + 1) ?? 0) > (game.wasted(at) ?? Infinity);
    const label = `Move ${at + 1}: ${tile} ${way}${isWasted ? ", wasted" : ""}`;
    if (chip.ariaLabel !== label) {
      [chip.ariaLabel, chip.textContent, chip.dataset.way] = [label, String(tile), way];
    }
    chip.classList.toggle("wasted", isWasted);
    chip.classList.toggle("played", at < game.played);
    chip.ariaCurrent = at + 1 === game.played ? "step" : null;
    // The step buttons reach every move without dozens of tab stops.
    chip.tabIndex = at === Math.max(game.played - 1, 0) ? 0 : -1;
    board = slide(board, tile);
  }
  reveal(list, Math.max(game.played - 1, 0));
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
