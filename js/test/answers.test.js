// The package's answers, against a plain search, published figures and the command line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { command, slidebase } from "./installed.js";

const { bestMoves, check, distance, distances, rows, SlidebaseError, sample, solve } = slidebase;

const STEPS = { D: [0, 1], L: [-1, 0], R: [1, 0], U: [0, -1] };

/** The cells after the blank has gone one step, or `undefined` at an edge. */
function step(cells, width, letter) {
  const blank = cells.indexOf(0);
  const [x, y] = [(blank % width) + STEPS[letter][0], Math.floor(blank / width) + STEPS[letter][1]];
  const cell = y * width + x;
  if (x < 0 || x >= width || y < 0 || cell >= cells.length) return undefined;
  return cells.with(blank, cells[cell]).with(cell, 0);
}

/** Every board that reaches the goal, with its distance. */
function breadthFirst(goal, width, metric) {
  const found = new Map([[goal.join(), { cells: goal, moves: 0 }]]);
  for (const { cells, moves } of found.values()) {
    for (const letter of "DLRU") {
      let next = step(cells, width, letter);
      while (next) {
        if (!found.has(next.join())) found.set(next.join(), { cells: next, moves: moves + 1 });
        next = metric === "mtm" && step(next, width, letter);
      }
    }
  }
  return [...found.values()];
}

for (const [shape, goal, metric] of [
  [[3, 3], [4, 6, 7, 5, 0, 1, 2, 3, 8], "stm"],
  [[2, 4], [7, 0, 1, 6, 2, 5, 3, 4], "mtm"],
  [[3, 2], [1, 2, 3, 0, 5, 4], "stm"],
]) {
  test(`every ${shape.join("x")} board under ${metric} has its true distance`, () => {
    const [truth, options] = [breadthFirst(goal, shape[1], metric), { shape, metric }];
    const starts = Uint8Array.from(truth.flatMap(({ cells }) => cells));
    const expected = Int16Array.from(truth, ({ moves }) => moves);
    assert.deepEqual(distances(starts, goal, options), expected);
    const goals = Int32Array.from(truth.flatMap(() => goal));
    assert.deepEqual(distances(goals, starts, options), expected);
    const few = truth.filter((_, at) => at % 97 === 0);
    const [boards, moves] = [few.map(({ cells }) => cells), few.map(({ moves }) => moves)];
    assert.deepEqual(
      boards.map((board) => distance(board, goal, options)),
      moves,
    );
    assert.deepEqual(
      [
        ...distances(
          boards.map(() => goal),
          boards,
          options,
        ),
      ],
      moves,
    );
  });
}

test("4x4 boards of Korf's have their published distances", () => {
  const boards = [
    [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3],
    [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6],
  ];
  assert.deepEqual(
    [...distances(Uint8Array.from(boards.flat()), "first", { shape: "4x4" })],
    [57, 55],
  );
  assert.equal(check(boards[1], "first", solve(boards[1], "first")).verdict, "optimal");
  assert.deepEqual([solve(boards[0], "last"), bestMoves(boards[0], "last")], [null, []]);
});

test("a solution reaches its goal in every shape", () => {
  for (let height = 2; height <= 10; height++) {
    for (let width = 2; width <= 10; width++) {
      const options = { shape: [height, width], seed: height * width, notation: "list" };
      const { boards, goals } = sample("random", options);
      const { solution, lower, upper } = solve(boards[0], goals[0], { approx: true, effort: 0 });
      const end = [...solution].reduce(
        (cells, letter) => step(cells, width, letter),
        boards[0].flat(),
      );
      assert.deepEqual(end, goals[0].flat());
      assert(lower <= upper && upper === solution.length);
    }
  }
});

test("a seed gives the command line's boards", () => {
  for (const [goal, options] of [
    ["last", { count: 5, distance: 20 }],
    ["spiral", { count: 2, distance: "29..max", each: true }],
    ["first", { count: 3, shape: "2x5", metric: "mtm", seed: 2n ** 64n - 1n }],
    ["last", { count: 3, shape: "4x4" }],
    ["last", { count: 2, shape: "5x5", distance: 14 }],
    ["last", { count: 2, shape: "10x10", walk: 500 }],
    ["last", { count: 2, shape: "7x9", distance: "unsolvable" }],
  ]) {
    const all = { seed: 7, ...options };
    const flags = Object.entries(all).map(([name, v]) =>
      v === true ? `--${name}` : `--${name}=${v}`,
    );
    assert.deepEqual(sample(goal, all), command("sample", "--goal", goal, ...flags).lines);
  }
  assert.notDeepEqual(sample("last", { count: 9 }), sample("last", { count: 9 }));
});

test("a search within an effort gives what the command line gives", () => {
  const [board] = sample("last", { shape: "5x5", seed: 3 });
  const { lower, upper, solution } = solve(board, "last", { approx: true, effort: "300K" });
  const flags = [board, "last", "--approx", "--effort=300K"];
  assert.deepEqual(command("query", ...flags).lines, [`${lower}..${upper}`]);
  assert.deepEqual(command("solve", ...flags).lines, [solution]);
  assert.equal(check(board, "last", [...solution], { effort: 0 }).verdict, "solved");
  assert.throws(() => distance(board, "last", { effort: 1000 }), {
    kind: "limit",
    message: /`effort`.*`approx`/,
  });
});

test("an answer is taken out of prose", () => {
  const reply = "Let me try L first. No.\n\n**Answer:** R D R";
  assert.equal(check("123.46758", "last", reply, { extract: true }).verdict, "optimal");
});

test("a marker and an expected kind say exactly what is graded", () => {
  const verdict = (answer, options) => check("123.46758", "last", answer, options).verdict;
  assert.equal(verdict("3"), "unreadable");
  assert.equal(verdict("3", { expect: "distance" }), "optimal");
  assert.equal(verdict("Answer: L\n#### RDR", { answerMarker: "####" }), "optimal");
  assert.equal(verdict("RDR", { answerMarker: "####" }), "unreadable");
});

test("tiles may be any numbers, and moves name them", () => {
  const [start, goal] = [
    [300, 20, "_", 7],
    [300, 20, 7, "_"],
  ];
  const options = { shape: "2x2", convention: "number" };
  assert.equal(solve(start, goal, options), "7");
  assert.equal(check(start, goal, [20], options).verdict, "illegal");
  assert.equal(check(start, goal, [300, 300, 7], options).verdict, "suboptimal");
});

test("errors are the command line's, with options for flags", () => {
  for (const pair of [
    ["12345578.", "last"],
    ["123.46758", "lost"],
    ["1 2/3 0", "12345678."],
    ["1234567.", "last"],
  ]) {
    const printed = command("query", ...pair).error.replace(/--shape (\w+)/, '`shape: "$1"`');
    assert.throws(
      () => distance(...pair),
      (error) => error instanceof SlidebaseError && printed.endsWith(`: ${error.message}`),
      printed,
    );
  }
  assert.throws(() => rows("1234567."), {
    kind: "input",
    settings: [{ name: "shape", value: "2x4" }],
  });
});

test("no value is taken for something that it is not", () => {
  const near = (cell) => [cell, 2, 3, 4, 5, 6, 7, 8, 0];
  const late = new Uint8Array(9 * 5000).map((_, at) => at % 9).fill(1, -9);
  for (const [call, message] of [
    [() => distance(near(257), "last"), /^start: a 3x3 board has no tile 257/],
    [() => distance(near(1.5), "last"), /1.5 is not a tile/],
    [() => distance(near("1"), "last"), /is not a tile/],
    [() => distance([[1, 2], [3]], "last"), /rows differ/],
    [() => distance([[], []], "last"), /^start: /],
    [() => distance(123456780, "last"), /is not a board/],
    [() => distance("123456780"), /^goal: undefined is not a board/],
    [() => distance("123456780", "last", "mtm"), /^options: /],
    [() => distance("123456780", "last", { metrik: "mtm" }), /no option `metrik`/],
    [() => distance("123456780", "last", { metric: "far" }), /^`metric`: `far` is not/],
    [() => distance("123456780", "last", { approx: "false" }), /^`approx`: /],
    [() => distance("123456780", "last", { shape: [11, 2] }), /11x2/],
    [() => check("123456780", "last", [null]), /null is not a move/],
    [() => sample("last", { seed: 2 ** 60 }), /bigint/],
    [() => sample("last", { distance: 32 }), /maximum is 31/],
    [() => sample("last", { packed: "no" }), /^`packed`: /],
    [() => distances(Int16Array.from(near(-255)), "last"), /-255 is not a tile/],
    [() => distances(new Uint8Array(10), "last"), /not a whole number of 3x3/],
    [() => distances(late, late.subarray(0, 18)), /5000 starts but 2 goals/],
    [() => distances(late, "first"), /^row 4999: start: the board has no blank/],
  ]) {
    assert.throws(call, { name: "SlidebaseError", message });
  }
  assert.deepEqual(distances(new Uint8Array(), "last"), new Int16Array());
});

test("runs of equal letters, and pushes on 4x4", () => {
  assert.equal(slidebase.solve("125340678", "first", { runs: true }), "UL2");
  const korf = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";
  const moves = slidebase.solve(korf, "first", { metric: "mtm" });
  assert.equal(slidebase.check(korf, "first", moves, { metric: "mtm" }).verdict, "optimal");
});

test("cells side by side may be in a plain array", () => {
  const [one, two, goal] = ["123456708", "123456078", "123456780"].map((text) =>
    Array.from(text, Number),
  );
  assert.deepEqual(distances([...one, ...two], "last"), Int16Array.of(1, 2));
  assert.deepEqual(distances([...one, ...two], goal), Int16Array.of(1, 2));
  assert.deepEqual(distances([...one, ...two], [...goal, ...two]), Int16Array.of(1, 0));
  const fifteen = [...Array(16).keys()];
  assert.deepEqual(distances([1, 0, ...fifteen.slice(2)], fifteen), Int16Array.of(1));
});

test("a sample that cannot fit is refused before it is drawn", () => {
  for (const form of [{ packed: true }, { notation: "list" }, {}]) {
    const options = { shape: "10x10", count: 2e7, walk: 1, ...form };
    assert.throws(() => sample("last", options), { kind: "limit", message: /2 GB/ });
  }
  // This one is copied out of the module in several parts.
  const options = { shape: "10x10", count: 2000, walk: 9, seed: 1, pairs: true };
  const packed = sample("last", { ...options, packed: true });
  const listed = sample("last", { ...options, notation: "list" });
  assert.deepEqual([...packed.boards], listed.boards.flat(2));
  assert.deepEqual([...packed.goals], listed.goals.flat(2));
});
