// Games, reviews and partial goals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { slidebase } from "./installed.js";

const { check, Game, sample } = slidebase;

const state = (game) => [game.board, game.moves, game.hint(), game.lower, game.upper];

function largeGame(options) {
  const [start] = sample("last", { shape: "6x6", seed: 1 });
  return [start, new Game(start, "last", { effort: "10K", ...options })];
}

for (const options of [{}, { metric: "mtm", convention: "tile" }, { convention: "number" }]) {
  test(`hints lead to the goal with ${JSON.stringify(options)}`, () => {
    const [start, game] = largeGame(options);
    for (let turn = 0; !game.isSolved; turn++) {
      const { upper, legalMoves } = game;
      const strays = turn < 30 && turn % 3 === 0;
      game.play(strays ? legalMoves[turn % legalMoves.length] : game.hint());
      assert(game.upper <= upper + (strays ? 1 : -1) && game.lower <= game.upper);
    }
    assert.equal(check(start, "last", game.moves, { ...options, effort: 0 }).remaining, 0);
    assert.deepEqual([game.hint(), game.upper], [null, 0]);
  });
}

test("an illegal move changes nothing", () => {
  const game = new Game("123.46758", "last");
  const before = state(game);
  for (const move of ["L", "RRR", "", 7, undefined]) {
    assert.throws(() => game.play(move), { name: "SlidebaseError", kind: "input" });
  }
  assert.deepEqual([state(game), game.undo()], [before, null]);
});

test("tiles stay as they were given", () => {
  const start = [
    ["a", "b"],
    ["_", "c"],
  ];
  const game = Game.fromJSON(new Game(start, "ab/c_", { convention: "number" }).toJSON());
  assert.deepEqual([game.board, game.hint(), game.legalMoves], [start, "c", ["c", "a"]]);
});

test("a saved game keeps its solution", () => {
  const [, game] = largeGame({ metric: "mtm" });
  game.play(game.legalMoves[0]);
  game.play(game.hint());
  const restored = Game.fromJSON(JSON.stringify(game));
  while (!game.isSolved) {
    assert.deepEqual(state(restored), state(game));
    for (const one of [game, restored]) one.play(one.hint());
  }
});

test("a damaged saved game is an error", () => {
  const [, game] = largeGame();
  game.play(game.hint());
  const saved = game.toJSON();
  const changed = Object.keys(saved).flatMap((name) => [
    { ...saved, [name]: `${saved[name]}0` },
    { ...saved, [name]: undefined },
  ]);
  for (const damaged of [...changed, JSON.stringify(saved).slice(0, -9), "null", null, 5, []]) {
    assert.throws(() => Game.fromJSON(damaged), { kind: "input", message: /^the saved game / });
  }
});

test("a review names the wasted moves and a shorter solution", () => {
  const options = { fields: ["wasted", "shorter"], convention: "tile" };
  assert.deepEqual(check("1234567.8", "last", "RLL", options), { wasted: [1], shorter: "L" });
  assert.deepEqual(check("1234567.8", "last", "L", options), { wasted: [], shorter: null });
});

test("every function takes a partial goal", () => {
  const { distance, distances, solve } = slidebase;
  const start = [4, 1, 2, 0, 5, 3, 7, 8, 6];
  for (const goal of ["123??????", [..."123??????"].map((cell) => Number(cell) || cell)]) {
    assert.deepEqual([distance(start, goal), solve(start, goal)], [4, "URRD"]);
    assert.equal(check(start, goal, "URRD").verdict, "optimal");
    assert.deepEqual(distances([...start, ...start], goal), Int16Array.of(4, 4));
    assert.deepEqual(distances([start, start], goal), Int16Array.of(4, 4));
    assert.deepEqual(distances([start, start], [goal, goal]), Int16Array.of(4, 4));
    const game = Game.fromJSON(new Game(start, goal).toJSON());
    game.play("URRD");
    assert(game.isSolved);
  }
  const [near, home] = [
    Uint8Array.of(1, 1, 0, 2, 1, 1, 2, 0),
    Uint8Array.of(1, 1, 2, 0, 1, 1, 2, 0),
  ];
  assert.deepEqual(distances(near, home, { shape: "2x2" }), Int16Array.of(1, 0));
  assert.equal(solve("aab/bcc/d_d", "aab/bcc/dd_"), "R");
  assert.throws(() => distance("123??????", "last"), { message: /stands for any tile/ });
});
