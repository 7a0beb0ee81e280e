// Draws the headline: the distance, or why there is none and what would help.

/** @import { Way } from "./game.js" */
/** @import { Model } from "./model.js" */
import { byId, find, write } from "./dom.js";
import { isProved } from "./game.js";
import { repair } from "./puzzle.js";
import { counted, sentence } from "./words.js";

/** @typedef {{state: string, figure: string, unit?: string, detail: string}} Verdict */

/** @type {Record<string, string>} */
const GOALS = { last: "blank last", first: "blank first", spiral: "spiral" };

/** @param {Model} model */
export function drawVerdict(model) {
  const { state, figure, unit = "", detail } = verdict(model);
  document.body.dataset.state = state;
  byId("verdict").ariaBusy = String(state === "waiting");
  write("distance", figure);
  write("unit", unit);
  write("detail", detail);
  write("echo", `${figure} ${unit}`);
  byId("retry").hidden = !model.failure;
  if (model.current && state === "unsolvable") {
    write("repair", `Swap tiles ${repair(model.current.puzzle).join(" and ")}`);
  }
  for (const [name, label] of Object.entries(GOALS)) {
    const offer = find(`#offers [value=${name}]`, HTMLButtonElement);
    const goal = model.otherGoals.find((goal) => goal.name === name);
    const moves = typeof goal?.distance === "number" ? `: ${counted(goal.distance, "move")}` : "";
    offer.hidden = !goal;
    offer.textContent = `Aim for ${label}${moves}`;
  }
}

/** @param {Model} model @returns {Verdict} */
function verdict({ current, deal, failure, fields }) {
  const way = current?.line[0].way;
  if (way) return ofWay(way);
  if (failure) return { state: "failed", figure: "No answer", detail: sentence(failure.reason) };
  if (fields.mistaken && !deal) {
    const reason = sentence(fields[fields.mistaken].problem?.reason ?? "");
    const detail = `The ${fields.mistaken} cannot be read. ${reason}`;
    return { state: "mistaken", figure: "?", unit: "moves", detail };
  }
  const task = deal ? "Finding a puzzle" : current ? "Looking for the shortest way" : "Reading";
  return { state: "waiting", figure: "…", detail: `${task}…` };
}

/** @param {Way} way @returns {Verdict} */
function ofWay(way) {
  const { tiles, lower, count } = way;
  if (!tiles) {
    const detail = "No slides lead from this start to this goal.";
    return { state: "unsolvable", figure: "Unsolvable", detail };
  }
  if (!isProved(way)) {
    const detail = `This solution of ${tiles.length} moves is not proved shortest. None takes fewer than ${lower}.`;
    return { state: "bounded", figure: `${lower} to ${tiles.length}`, unit: "moves", detail };
  }
  const unit = lower === 1 ? "move" : "moves";
  return { state: "exact", figure: String(lower), unit, detail: rivals(lower, count) };
}

/** @param {number} distance @param {number} [count] */
function rivals(distance, count) {
  if (distance === 0) return "Nothing to solve.";
  if (!count) return "It is proved that no solution is shorter.";
  const these = count === 1 ? "Only one solution is" : `${counted(count, "solution")} are`;
  return `${these} this short, and none is shorter.`;
}
