// A puzzle that is being played. slidebase.d.ts documents it.

/** @import { Options } from "./arguments.js" */
/** @import { GameHandle } from "./engine.js" */
import { board, refusal, settings } from "./arguments.js";
import { SlidebaseError } from "./error.js";
import { call, instanceNumber } from "./instance.js";

const OPTIONS = ["shape", "metric", "effort", "convention"];

export class Game {
  /** @type {GameHandle} */
  #handle;
  /** The instance of the module that the handle lives in. */
  #instance = instanceNumber();
  /** The game as it began, from which it is rebuilt if that instance is replaced. */
  #origin;
  /** What has been played since then. `null` is an undo. @type {(string | null)[]} */
  #history = [];

  /** @param {unknown} start @param {unknown} goal @param {Options} [options] */
  constructor(start, goal, options = {}) {
    const given = settings(options, OPTIONS);
    this.#handle = call((engine) =>
      start instanceof Saved
        ? engine.GameHandle.restore(start.fields)
        : engine.GameHandle.begin(board(start, "start"), board(goal, "goal"), given),
    );
    this.#origin = this.toJSON();
  }

  /** @param {unknown} saved */
  static fromJSON(saved) {
    return new Game(new Saved(saved), undefined);
  }

  /** @returns {object} */
  toJSON() {
    return this.#ask((game) => game.save());
  }

  hint() {
    return this.#ask((game) => game.hint()) ?? null;
  }

  /** @param {unknown} move */
  play(move) {
    if (typeof move !== "string" && typeof move !== "number") {
      throw refusal("move", move, "a string or a number");
    }
    const text = String(move);
    this.#ask((game) => game.play(text));
    this.#history.push(text);
  }

  undo() {
    const move = this.#ask((game) => game.undo()) ?? null;
    if (move !== null) this.#history.push(null);
    return move;
  }

  get board() {
    return JSON.parse(this.#ask((game) => game.board()));
  }

  get moves() {
    return this.#ask((game) => game.moves());
  }

  get legalMoves() {
    return this.#ask((game) => game.legalMoves());
  }

  get isSolved() {
    return this.#ask((game) => game.isSolved());
  }

  get lower() {
    return this.#ask((game) => game.lower());
  }

  get upper() {
    return this.#ask((game) => game.upper());
  }

  /** @template T @param {(game: GameHandle) => T} question @returns {T} */
  #ask(question) {
    return call((engine) => {
      if (this.#instance !== instanceNumber()) {
        this.#handle = engine.GameHandle.restore(this.#origin);
        for (const text of this.#history) {
          if (text === null) this.#handle.undo();
          else this.#handle.play(text);
        }
        this.#instance = instanceNumber();
      }
      return question(this.#handle);
    });
  }
}

/** What `Game.fromJSON` gives to the constructor in place of a start. */
class Saved {
  /** @param {unknown} saved An object, or its JSON. */
  constructor(saved) {
    try {
      this.fields = typeof saved === "string" ? JSON.parse(saved) : saved;
    } catch (cause) {
      throw Object.assign(new SlidebaseError("the saved game is damaged: it is not JSON"), {
        cause,
      });
    }
  }
}
