// The large board: playing by hand, and stepping through a solution.

/** @import { Game } from "./game.js" */
import { button, byId, counted, write } from "./dom.js";
import { direction, neighbour, rows, slide } from "./puzzle.js";
import { Tiles } from "./tiles.js";

const STEP_MS = 450;
/** Longer than the slip that a browser still takes for a tap. */
const SWIPE_PX = 24;

/** @type {Game} */
let game;
let timer = 0;
let hinting = false;
const tiles = new Tiles(byId("board"), push);
/** On a phone the goal's editor is out of sight during play. */
const target = new Tiles(byId("target"), () => {});

/** @param {Game} current */
export function showStage(current) {
  if (current !== game) stop();
  game = current;
  const { ahead, error } = game.here;
  const isWaiting = ahead === undefined && !error;
  if (error || ahead === null || ahead?.length === 0) stop();
  drawBoard();
  write("played", game.played);
  write("play", timer ? "Pause" : "Play");
  byId("hint").ariaPressed = String(hinting);
  // Not `disabled`, which would drop the focus at either end of the solution.
  for (const id of ["rewind", "back"]) byId(id).ariaDisabled = String(!game.played);
  for (const id of ["play", "forward", "finish"]) byId(id).ariaDisabled = String(!ahead?.length);
  byId("stage").classList.toggle("waiting", isWaiting);
  // The old figures stay for the moment that an answer takes, so that nothing flickers.
  if (isWaiting) return;
  write("left", ahead?.length ?? "–");
  write("wasted", wasted() ?? "–");
  write("advice", advice());
  write("spoken", timer ? "" : lastMove());
  drawMoves();
}

/** How much longer than the shortest the game will be at best. */
function wasted() {
  const [best, ahead] = [game.trail[0].ahead, game.here.ahead];
  return best && ahead ? game.played + ahead.length - best.length : undefined;
}

function advice() {
  const { board, ahead, error } = game.here;
  if (error) return `No answer: ${error}`;
  if (!ahead) return "No moves lead from here to the goal.";
  if (!ahead.length && !game.played) return "The start is the goal already.";
  if (!ahead.length) {
    const solved = `Solved in ${counted(game.played, "move")}`;
    return wasted() === 0 ? `${solved}: the fewest possible.` : `${solved}. Try for fewer?`;
  }
  if (timer) return "Playing a shortest solution.";
  if (hinting) return `Slide ${ahead[0]} ${direction(board, ahead[0])}.`;
  return "Tap a tile, or use the arrow keys.";
}

function lastMove() {
  const { tile, ahead } = game.here;
  if (!tile) return "At the start.";
  const moved = `${tile} went ${direction(game.trail[game.played - 1].board, tile)}.`;
  return ahead ? `${moved} ${counted(ahead.length, "move")} to go.` : moved;
}

function drawBoard() {
  const { board, ahead } = game.here;
  tiles.draw(board);
  target.draw(game.puzzle.goal);
  tiles.tray.classList.toggle("solved", ahead?.length === 0);
  for (const [tile, element] of tiles.buttons.entries()) {
    const way = direction(board, tile);
    element.dataset.way = way ?? "";
    element.ariaDisabled = String(!way);
    element.tabIndex = way ? 0 : -1;
    element.classList.toggle("home", game.puzzle.goal.cells[board.cells.indexOf(tile)] === tile);
    element.classList.toggle("hinted", hinting && ahead?.[0] === tile);
  }
  const lines = rows(board).map((row) => row.map((tile) => tile || "blank").join(", "));
  write("position", lines.map((line, y) => `Row ${y + 1}: ${line}.`).join(" "));
}

function drawMoves() {
  const { trail, played, here } = game;
  const moves = [...trail.slice(1).map(({ tile }) => tile), ...(here.ahead ?? [])];
  const list = byId("moves");
  while (list.children.length > moves.length) list.lastElementChild?.remove();
  let board = game.puzzle.start;
  for (const [i, tile] of moves.entries()) {
    const chip = list.children[i]?.firstElementChild ?? addChip(i + 1);
    const way = direction(board, tile) ?? "";
    const [before, after] = [trail[i]?.ahead, trail[i + 1]?.ahead];
    const isWasted = before && after && after.length >= before.length;
    chip.textContent = String(tile);
    chip.className = isWasted ? "wasted" : i < played ? "played" : "";
    chip.setAttribute("data-way", way);
    chip.ariaLabel = `Move ${i + 1}: ${tile} ${way}${isWasted ? ", wasted" : ""}`;
    chip.ariaCurrent = i + 1 === played ? "step" : null;
    board = slide(board, tile);
  }
}

/** @param {number} played */
function addChip(played) {
  const chip = button("", () => seek(played));
  // The step buttons reach every move without dozens of tab stops.
  chip.tabIndex = -1;
  byId("moves").appendChild(document.createElement("li")).append(chip);
  return chip;
}

function stop() {
  clearInterval(timer);
  timer = 0;
}

/** @param {number} tile */
function push(tile) {
  stop();
  game.push(tile);
}

/** @param {number} played */
function seek(played) {
  stop();
  game.seek(played);
}

function togglePlay() {
  if (timer) return seek(game.played);
  const step = () => game.seek(game.played + 1);
  timer = setInterval(step, STEP_MS);
  step();
}

function toggleHint() {
  hinting = !hinting;
  showStage(game);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (!key?.startsWith("Arrow") || altKey || ctrlKey || metaKey || shiftKey) return;
  if (target instanceof Element && target.closest(".editor, input, select")) return;
  if (byId("stage").inert) return;
  event.preventDefault();
  const tile = neighbour(game.here.board, key.slice("Arrow".length).toLowerCase());
  if (tile) push(tile);
}

/** A finger may flick a tile as well as tap it. @param {PointerEvent} down */
function onTouch(down) {
  if (down.pointerType === "mouse") return;
  const tile = tiles.buttons.indexOf(/** @type {HTMLButtonElement} */ (down.target));
  tiles.tray.onpointerup = (up) => {
    tiles.tray.onpointerup = null;
    const [x, y] = [up.clientX - down.clientX, up.clientY - down.clientY];
    const way = tile > 0 && direction(game.here.board, tile);
    if (way && { left: -x, right: x, up: -y, down: y }[way] > SWIPE_PX) push(tile);
  };
}

byId("rewind").addEventListener("click", () => seek(0));
byId("back").addEventListener("click", () => seek(game.played - 1));
byId("forward").addEventListener("click", () => seek(game.played + 1));
byId("finish").addEventListener("click", () => seek(Infinity));
byId("play").addEventListener("click", togglePlay);
byId("hint").addEventListener("click", toggleHint);
tiles.tray.addEventListener("pointerdown", onTouch);
document.addEventListener("keydown", onKey);
