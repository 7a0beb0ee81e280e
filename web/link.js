// The puzzle in the address bar, and in the browser's history.

/** @import { Model } from "./model.js" */
import { format, isName } from "./puzzle.js";

const EXAMPLE = "2 3 4/1 5 0/7 6 8";

/** Whether the current entry was written for a new start, whose goal may be still to come. */
let awaitsGoal = false;
/** The puzzle of the current entry, as this page would write it. */
let recorded = "";

export function readLink() {
  const link = new URLSearchParams(location.search);
  const [start, goal, shape] = [link.get("start"), link.get("goal"), link.get("shape")];
  [awaitsGoal, recorded] = [false, ""];
  return {
    start: { text: start ?? goal ?? (shape ? "last" : EXAMPLE), isOwn: start !== null },
    // A start with no goal leaves the field empty: a guess would give a plausible wrong number.
    goal: { text: goal ?? (start === null ? "last" : ""), isOwn: goal !== null },
    shape: shape ?? "",
    metric: link.get("metric")?.toLowerCase() ?? "stm",
  };
}

/** The address of the puzzle, from its `?` on. A goal's name is kept, since it suits any shape. @param {Model} model */
export function linkTo({ current, fields }) {
  if (!current) return undefined;
  const { start, goal, metric } = current.puzzle;
  const goalText = isName(fields.goal.text) ? fields.goal.text.trim() : format(goal);
  const query = new URLSearchParams({ start: format(start), goal: goalText });
  if (metric !== "stm") query.set("metric", metric);
  return `?${query}`.replaceAll("%2F", "/");
}

/** Gives each puzzle an entry, so that Back returns to it. A start and then a goal share one. @param {Model} model */
export function writeLink(model) {
  const link = linkTo(model);
  if (!link || link === recorded) return;
  recorded = link;
  if (model.origin === "link" || link === location.search) return;
  if (model.origin === "goal" && awaitsGoal) history.replaceState(null, "", link);
  else history.pushState(null, "", link);
  awaitsGoal = model.origin === "start";
}
