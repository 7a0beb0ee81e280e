// The puzzle in the address bar, and in the browser's history.

/** @import { Model } from "./model.js" */
import { format } from "./puzzle.js";

const EXAMPLE = "2 3 4/1 5 0/7 6 8";

/** Whether the current entry was written for an edit, so that the next edit may replace it. */
let isDraft = false;
/** The puzzle of the current entry, as this page would write it. */
let recorded = "";

export function readLink() {
  const link = new URLSearchParams(location.search);
  const [start, goal, shape] = [link.get("start"), link.get("goal"), link.get("shape")];
  [isDraft, recorded] = [false, ""];
  return {
    start: start ?? goal ?? (shape ? "last" : EXAMPLE),
    // A start with no goal leaves the field empty: a guess would give a plausible wrong number.
    goal: goal ?? (start === null ? "last" : ""),
    shape: shape ?? "",
    metric: link.get("metric")?.toLowerCase() ?? "stm",
  };
}

/** Gives each puzzle an entry, so that Back returns to it. A run of edits shares one. @param {Model} model */
export function writeLink({ current, origin }) {
  if (!current) return;
  const { start, goal, metric } = current.puzzle;
  const query = new URLSearchParams({ start: format(start), goal: format(goal) });
  if (metric !== "stm") query.set("metric", metric);
  const link = `?${query}`.replaceAll("%2F", "/");
  if (link === recorded) return;
  recorded = link;
  if (origin === "link") return;
  if (origin === "edit" && isDraft) history.replaceState(null, "", link);
  else history.pushState(null, "", link);
  isDraft = origin === "edit";
}
