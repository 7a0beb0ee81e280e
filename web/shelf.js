// The games of this tab, so that each goes on where it was left.

/** @import { SavedFields } from "./fields.js" */
/** @import { Findings } from "./game.js" */
/** @import { SavedLine } from "./line.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { Game } from "./game.js";
import { format } from "./puzzle.js";

/**
 * @typedef {object} SavedGame
 * @property {SavedFields & {metric: string}} texts What opens its puzzle.
 * @property {SavedLine} line
 * @property {Record<string, Findings>} findings By metric.
 */
/** @typedef {[key: string, game: SavedGame][]} SavedShelf */

/** This many games with moves are kept, and as many without, so that browsing pushes out no moves. */
const KEPT = 20;

/** It leaves out the metric, so that the moves carry over to another. @param {Puzzle} puzzle */
const keyOf = ({ start, goal }) => [format(start), format(goal)].join();

export class Shelf {
  /** The latest is last. */
  #games;

  /** @param {SavedShelf} [saved] */
  constructor(saved) {
    this.#games = new Map(saved);
  }

  /** @returns {SavedShelf} */
  save() {
    return [...this.#games];
  }

  /** The games, the latest first. @param {Puzzle} [except] */
  list(except) {
    const leftOut = except && keyOf(except);
    return this.save()
      .filter(([key]) => key !== leftOut)
      .reverse();
  }

  /** @param {string} key */
  textsOf(key) {
    return this.#games.get(key)?.texts;
  }

  /** @param {Game} game @param {SavedFields} [fields] The texts of its puzzle, unless they are being changed. */
  put({ puzzle, line, findings }, fields) {
    const [key, { metric }] = [keyOf(puzzle), puzzle];
    const earlier = this.#games.get(key);
    const texts = fields ? { ...fields, metric } : earlier?.texts;
    if (!texts) return;
    this.#games.delete(key);
    this.#games.set(key, {
      texts,
      line: line.save(),
      findings: { ...earlier?.findings, [metric]: findings },
    });
    const played = this.save().filter(([, game]) => game.line.positions.length > 1);
    const unplayed = this.save().filter(([, game]) => game.line.positions.length === 1);
    for (const [old] of [...played.slice(0, -KEPT), ...unplayed.slice(0, -KEPT)])
      this.#games.delete(old);
  }

  /** @param {Puzzle} puzzle */
  discard(puzzle) {
    this.#games.delete(keyOf(puzzle));
  }

  /** The game of a puzzle as it was left, or else a new one. @param {Puzzle} puzzle */
  take(puzzle) {
    const saved = this.#games.get(keyOf(puzzle));
    return new Game(puzzle, saved?.line, saved?.findings[puzzle.metric]);
  }
}
