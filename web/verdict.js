// Draws the headline: the distance, or why there is none and what would help.

/** @import { Fields, Side } from "./fields.js" */
/** @import { Model } from "./model.js" */
/** @import { Solution } from "./solutions.js" */
import { byId, find, write } from "./dom.js";
import { GOAL_NAMES } from "./fields.js";
import { sorted } from "./labels.js";
import { repair } from "./puzzle.js";
import { isProved } from "./solutions.js";
import { counted, GOAL_WORDS, sentence, withTimes } from "./words.js";

/** @typedef {{state: string, figure: string, unit?: string, detail: string}} Verdict */

/** @param {Model} model */
export function drawVerdict(model) {
  const { state, figure, unit = "", detail } = verdict(model);
  document.body.dataset.state = state;
  byId("verdict").ariaBusy = String(state === "waiting");
  write("distance", figure);
  write("unit", unit);
  write("detail", detail);
  write("echo", `${figure} ${unit}`);
  drawButton(model, state);
  drawOffers(model, state);
}

/** The headline has room for one button. @param {Model} model @param {string} state */
function drawButton({ failure, fields, hasUnusualGoal, deal, search }, state) {
  const lacksGoal = state === "mistaken" && fields.mistaken === "goal" && fields.start.board;
  const isWanted = {
    retry: failure,
    "usual-goal": lacksGoal || hasUnusualGoal,
    search: deal || (state === "bounded" && search?.state !== "ended"),
  };
  const [shown] = Object.entries(isWanted).find(([, is]) => is) ?? [];
  for (const button of Object.keys(isWanted).map(byId)) {
    // A button that is hidden would take the focus with it.
    if (button.id !== shown && document.activeElement === button)
      byId("verdict").focus({ preventScroll: true });
    button.hidden = button.id !== shown;
  }
  write("search", deal || search?.state === "running" ? "Stop" : "Search longer");
}

/** What would make an unsolvable puzzle solvable. @param {Model} model @param {string} state */
function drawOffers(model, state) {
  if (model.current && state === "unsolvable") {
    const { puzzle } = model.current;
    const tiles = sorted(repair(puzzle).map((cell) => puzzle.start.cells[cell]));
    write("repair", `Swap tiles ${tiles.join(" and ")}`);
  }
  for (const name of GOAL_NAMES) {
    const offer = find(`#offers [value=${name}]`, HTMLButtonElement);
    const goal = model.otherGoals.find((goal) => goal.name === name);
    const moves = typeof goal?.distance === "number" ? `: ${counted(goal.distance, "move")}` : "";
    offer.hidden = !goal;
    offer.textContent = `Aim for ${GOAL_WORDS[name]}${moves}`;
  }
}

/** @param {Model} model @returns {Verdict} */
function verdict({ current, draft, deal, failure, fields, search }) {
  if (draft && !draft.board) {
    const figure = `${draft.tileCount - draft.missing.length} of ${draft.tileCount}`;
    const detail = "The solution comes as soon as every tile has its place.";
    return { state: "entering", figure, unit: "tiles", detail };
  }
  const solution = current?.solution;
  if (solution) return ofSolution(solution, search?.state === "running" && !failure);
  if (failure) return { state: "failed", figure: "No answer", detail: sentence(failure.reason) };
  if (fields.mistaken && !deal) {
    return {
      state: "mistaken",
      figure: "?",
      unit: "moves",
      detail: mistake(fields, fields.mistaken),
    };
  }
  const task = deal ? "Finding a puzzle" : current ? "Looking for a solution" : "Reading";
  return { state: "waiting", figure: "…", detail: `${task}…` };
}

/** @param {Fields} fields @param {Side} side */
function mistake(fields, side) {
  const { text, entry, problem, otherShape } = fields[side];
  if (text.trim() === "") return `The puzzle has no ${side} yet.`;
  if (side === "goal" && otherShape) {
    return withTimes(`The start is ${fields.shape}, but the goal is ${otherShape}.`);
  }
  // A text that is being typed may just be unfinished.
  if (otherShape && !entry)
    return withTimes(`The start is ${otherShape}, but the shape is ${fields.shape}.`);
  return `The ${side} cannot be read. ${sentence(problem?.reason ?? "")}`;
}

/** @param {Solution} solution @param {boolean} isSearching @returns {Verdict} */
function ofSolution(solution, isSearching) {
  const { moves, lower, count } = solution;
  if (!moves) {
    const detail = "No slides lead from this start to this goal.";
    return { state: "unsolvable", figure: "Unsolvable", detail };
  }
  if (!isProved(solution)) {
    const outlook = isSearching ? "Looking for fewer…" : "That is not proved shortest.";
    const detail = `${moves.length} moves solve it. ${outlook}`;
    return { state: "bounded", figure: `${lower} to ${moves.length}`, unit: "moves", detail };
  }
  const unit = lower === 1 ? "move" : "moves";
  return { state: "exact", figure: String(lower), unit, detail: describeCount(lower, count) };
}

/** @param {number} distance @param {number} [count] */
function describeCount(distance, count) {
  if (distance === 0) return "Nothing to solve.";
  if (!count) return "It is proved that no solution is shorter.";
  const these = count === 1 ? "Only one solution is" : `${counted(count, "solution")} are`;
  return `${these} this short, and none is shorter.`;
}
