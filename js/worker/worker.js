// Answers the routes that the page uses, as the service does, from the package.

import { check, pair, rows, SlidebaseError, sample, solve } from "./slidebase/index.js";

/** @type {Record<string, (parameters: any) => object>} */
const ROUTES = {
  board: ({ board, shape }) => ({ board: rows(board, { shape }) }),
  pair: ({ start, goal, shape }) => pair(start, goal, { shape }),
  sample: ({ goal, ...options }) => ({ boards: sample(goal, options) }),
  check: ({ start, goal, moves, ...options }) => check(start, goal, moves, options),
  solve({ start, goal, approx, ...options }) {
    /** @type {any} */
    const { solutionCount, ...fields } = solve(start, goal, {
      ...options,
      approx: approx === "true",
    });
    return { ...fields, solution_count: solutionCount };
  },
};

addEventListener("message", ({ data: { route, parameters } }) => {
  try {
    postMessage({ value: ROUTES[route](parameters) });
  } catch (error) {
    // Anything else ends this worker, and the next question gets a new one.
    if (!(error instanceof SlidebaseError)) throw error;
    const { reason, message, settings } = error;
    const kind = error.kind === "limit" ? "limit" : "refused";
    postMessage({ problem: { kind, reason: reason || message, settings } });
  }
});
