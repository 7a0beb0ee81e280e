// Compiles only if the package's types say what its functions give.

import {
  bestMoves,
  check,
  distance,
  distances,
  Game,
  pair,
  SlidebaseError,
  sample,
  solve,
} from "slidebase";

distance("13524678.", "46758123.") satisfies number;
distance(
  [
    [1, 2],
    [3, 0],
  ],
  "last",
  { approx: true },
).upper satisfies number;
solve(new Uint8Array(9), "last", { metric: "mtm", shape: [3, 3] }) satisfies string | null;
solve("123.46758", "last", { all: true }).solutions satisfies string[];
solve("123.46758", "last", { fields: ["solutionCount"] }).solutionCount satisfies number | null;
bestMoves("123.46758", "last", { convention: "tile" }) satisfies string[];
check("123.46758", "last", ["R", "D"]).length satisfies number;
check("123.46758", "last", "Q", { fields: ["reason"] }).reason satisfies string | null;
check("123.46758", "last", "R", { fields: ["wasted"] }).wasted satisfies number[];
Game.fromJSON(new Game("123.46758", "last", { effort: 0 }).toJSON()).hint() satisfies string | null;
sample("last") satisfies string[];
sample("last", { distance: [10, "max"], notation: "list" }) satisfies number[][][];
sample("random", { packed: true }).goals satisfies Uint8Array;
distances(sample("last", { count: 9, packed: true }), "last") satisfies Int16Array;
export const isLimit = (error: unknown) =>
  error instanceof SlidebaseError && error.kind === "limit";

// @ts-expect-error A distance that is not proved is null.
distance("123.46758", "last", { approx: true }).distance satisfies number;
// @ts-expect-error There is no such metric.
distance("123.46758", "last", { metric: "far" });
// @ts-expect-error That field was not asked for.
solve("123.46758", "last", { fields: ["distance"] }).solution;
pair("ab/_c", "a?/??", { shape: "2x2" }).goal satisfies (number | string)[][];
