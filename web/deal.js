// Finds the start of a new puzzle: a random board, or one at an exact distance from the goal.

/** @import { Board, Puzzle } from "./puzzle.js" */
/** @import { Outcome, Requests } from "./requests.js" */
import { farBoard } from "./farthest.js";
import { completed, hasRepeats } from "./labels.js";
import { isPartial, shapeOf, slide } from "./puzzle.js";
import { sample, solve, usualEffort } from "./questions.js";
import { isProved } from "./solutions.js";

export class Deal {
  #seed = String(Math.floor(Math.random() * 2 ** 53));
  #distance;

  /** @param {string} distance As it was typed. Empty for any. @param {string} shape */
  constructor(distance, shape) {
    this.#distance = distance.trim().replace(/(\d)\.0*$/, "$1");
    this.shape = shape;
  }

  get isRandom() {
    return this.#distance === "";
  }

  /**
   * Asks for the start, and takes what has been answered.
   * @param {Requests} requests @param {Puzzle} puzzle Its start gives the tiles. @returns {Outcome<Board>}
   */
  advance(requests, { start, goal, metric }) {
    const [distance, seed] = [this.#distance, this.#seed];
    if (this.isRandom) return sample(requests, completed(goal, start), metric, { seed });
    if (!/^\d{1,4}$/.test(distance)) {
      return refusal("give the distance as a whole number, such as 12, or leave it empty");
    }
    if (isPartial(goal) || hasRepeats(goal)) {
      return refusal("an exact distance needs a goal with no ? and no equal tiles: leave it empty");
    }
    const outcome = sample(requests, goal, metric, { seed, distance });
    if (outcome.problem?.kind !== "limit") return outcome;
    const far = farBoard(goal, metric);
    return far ? this.#dealNear(requests, { start: far, goal, metric }) : this.#tooFar(goal);
  }

  /**
   * On 12 cells, the library needs a table file to draw a far board. But a random walk of a few moves
   * from one of the farthest boards ends at least as far away as is wanted, and the shortest solution
   * from there passes through every smaller distance.
   * @param {Requests} requests @param {Puzzle} far @returns {Outcome<Board>}
   */
  #dealNear(requests, far) {
    const [{ goal, metric }, distance] = [far, Number(this.#distance)];
    const farthest = solve(requests, far, usualEffort(goal));
    if (!farthest.value) return { problem: farthest.problem };
    const most = farthest.value.lower;
    if (distance > most) return refusal(`for this goal, the distance can be from 0 to ${most}`);

    const walk = { seed: this.#seed, walk: String(most - distance) };
    const { value: start, problem } = sample(requests, far.start, metric, walk);
    if (!start) return { problem };
    const { value, problem: failure } = solve(requests, { ...far, start }, usualEffort(goal));
    if (!value) return { problem: failure };
    if (!value.moves || !isProved(value)) return this.#tooFar(goal);
    return { value: value.moves.slice(0, value.lower - distance).reduce(slide, start) };
  }

  /** @param {Board} goal */
  #tooFar(goal) {
    const puzzle = `${shapeOf(goal)} puzzle of exactly ${this.#distance} moves`;
    return refusal(`no ${puzzle} was found in time: try a smaller distance, or leave it empty`);
  }
}

/** @param {string} reason @returns {Outcome<Board>} */
const refusal = (reason) => ({ problem: { kind: "refused", reason } });
