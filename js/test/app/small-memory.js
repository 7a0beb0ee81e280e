// Run with too little memory for the tables of a 4x4 search.

import assert from "node:assert/strict";
import { distance, Game } from "slidebase";

const game = new Game("123.46758", "last");
game.play("RU");
game.undo();

for (let turn = 0; turn < 3; turn++) {
  assert.throws(() => distance("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "first"), {
    name: "SlidebaseError",
    kind: "limit",
    message: /not enough memory/,
  });
  assert.equal(distance("13524678.", "46758123."), 22);
}

// This stops the module in the middle of a call, so that a new instance replaces it.
assert.throws(() => game.play("LR".repeat(4_000_000)), { kind: "limit", message: /stopped/ });
assert.deepEqual([game.moves, game.hint()], [["R"], "D"]);
