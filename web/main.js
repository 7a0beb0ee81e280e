// Holds the puzzle, and keeps the editors, the game and the URL in step with it.

/** @import { Board, Puzzle } from "./puzzle.js" */
import { read, reason, sample } from "./api.js";
import { byId, find, write } from "./dom.js";
import { Editor } from "./editor.js";
import { Game } from "./game.js";
import { format, shapeOf } from "./puzzle.js";
import { showStage } from "./stage.js";
import { showVerdict } from "./verdict.js";

/** @typedef {"start" | "goal"} Side */

const shapes = find("#shape", HTMLSelectElement);
const metrics = find("#metric", HTMLSelectElement);
const difficulty = find("#difficulty", HTMLInputElement);
const editors = { start: editor("start"), goal: editor("goal") };

/** @type {Puzzle} */
let puzzle = {
  start: { cells: [2, 3, 4, 1, 5, 0, 7, 6, 8], width: 3 },
  goal: { cells: [1, 2, 3, 4, 5, 6, 7, 8, 0], width: 3 },
  metric: "stm",
};
/** @type {Game} */
let game;
/** Counts edits, so that one which the server answers late yields to a newer one. */
let edits = 0;
/** Each shape's latest puzzle: a half-typed grid can pass for another shape. @type {Map<string, Puzzle>} */
const latest = new Map();

/** @param {Side} side */
function editor(side) {
  const swapped = (/** @type {Board} */ board) => choose({ ...puzzle, [side]: board });
  return new Editor(side, () => readFields(side, shapeOf(puzzle.start)), swapped);
}

function render() {
  const wrong = Object.values(editors).find(({ error }) => error);
  byId("stage").inert = wrong !== undefined;
  showVerdict(game, wrong ? `The ${wrong.side} cannot be read: ${wrong.error}` : "", choose);
  showStage(game);
}

/** @param {Puzzle} next */
function begin(next) {
  puzzle = next;
  latest.set(shapeOf(puzzle.start), puzzle);
  game = new Game(puzzle, render);
  editors.start.draw(puzzle.start);
  editors.goal.draw(puzzle.goal);
  shapes.value = shapeOf(puzzle.start);
  metrics.value = puzzle.metric;
  write("problem", "");
  render();
  if (editors.start.error || editors.goal.error) return;
  const query = new URLSearchParams({ start: format(puzzle.start), goal: format(puzzle.goal) });
  if (puzzle.metric !== "stm") query.set("metric", puzzle.metric);
  history.replaceState(null, "", `?${query}`.replaceAll("%2F", "/"));
}

/** Begins a puzzle that was not typed. @param {Puzzle} next */
function choose(next) {
  edits++;
  editors.start.fill(next.start);
  editors.goal.fill(next.goal);
  begin(next);
}

/** Begins a puzzle that the server has to supply. @param {() => Promise<Puzzle>} make */
async function request(make) {
  const edit = ++edits;
  try {
    const next = await make();
    if (edit === edits) choose(next);
  } catch (error) {
    if (edit !== edits) return;
    shapes.value = shapeOf(puzzle.start);
    write("problem", reason(error));
  }
}

/**
 * Begins the puzzle in the text fields. The side being typed may change the shape, and then the
 * other is replaced if it does not fit. A link is taken as it is: a conflict in it is an error.
 * @param {Side} side @param {string} shape
 */
async function readFields(side, shape, isLink = false) {
  const edit = ++edits;
  const otherSide = side === "start" ? "goal" : "start";
  const [lead, other] = [editors[side], editors[otherSide]];
  const text = lead.field.value;
  const first = await read(text, shape).catch((error) =>
    isLink ? reason(error) : read(text).catch(() => reason(error)),
  );
  const board = typeof first === "string" ? puzzle[side] : first;
  const second = await read(other.field.value, shapeOf(board)).catch(reason);
  const spare =
    latest.get(shapeOf(board))?.[otherSide] ??
    (await read("last", shapeOf(board)).catch(() => board));
  if (edit !== edits) return;

  const fits = typeof second !== "string";
  lead.complain(typeof first === "string" ? first : "");
  other.complain(fits ? "" : second);
  if (!fits && !isLink && shapeOf(board) !== shapeOf(puzzle.start)) other.fill(spare);
  begin({ ...puzzle, [side]: board, [otherSide]: fits ? second : spare });
}

/** @param {Board} goal @param {string} [distance] */
async function deal(goal, distance) {
  const { metric } = puzzle;
  return { start: await sample(goal, metric, distance), goal, metric };
}

function openLink() {
  const link = new URLSearchParams(location.search);
  puzzle.metric = link.get("metric") ?? puzzle.metric;
  if (!link.has("start") && !link.has("goal") && !link.has("shape")) return choose(puzzle);
  latest.set(shapeOf(puzzle.start), puzzle);
  byId("stage").inert = true;
  const [start, goal, shape] = [link.get("start"), link.get("goal"), link.get("shape") ?? ""];
  // A start with no goal leaves the field empty: a guess would give a plausible wrong number.
  editors.goal.fill(goal ?? (start === null ? "last" : ""));
  editors.start.fill(start ?? editors.goal.field.value);
  readFields(start === null ? "goal" : "start", shape, true);
}

byId("deal").addEventListener("submit", async (event) => {
  event.preventDefault();
  await request(() => deal(puzzle.goal, difficulty.value));
  if (!byId("problem").textContent) byId("verdict").scrollIntoView({ block: "nearest" });
});
shapes.addEventListener("change", () =>
  request(async () => deal(await read("last", shapes.value))),
);
metrics.addEventListener("change", () => choose({ ...puzzle, metric: metrics.value }));
byId("exchange").addEventListener("click", () => {
  choose({ ...puzzle, start: puzzle.goal, goal: puzzle.start });
});
byId("names").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  request(async () => ({ ...puzzle, goal: await read(target.value, shapeOf(puzzle.goal)) }));
});
openLink();
