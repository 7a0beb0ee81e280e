// The best solution known to one goal, for every board that a game has met.
//
// Boards that are one move apart are linked, whether the move came from a search or from the player.
// The distances of linked boards differ by at most 1, so a bound on one board is passed on to its
// neighbours. A solution is never replaced by a longer one.

/** @import { Board } from "./puzzle.js" */
import { BLANK, blankOf, boardsInLine, matches, slide } from "./puzzle.js";

/**
 * @typedef {object} Solution
 * @property {number[] | null} moves They are `null` if the goal cannot be reached.
 * @property {number} lower No solution is shorter.
 * @property {number} [count] How many shortest solutions there are.
 */
/**
 * @typedef {object} Node
 * @property {Board} board
 * @property {Set<Node>} links
 * @property {number} lower
 * @property {number} upper The length of the best solution, or `Infinity`.
 * @property {Node} [next] The next board of that solution.
 * @property {number} [count]
 * @property {number} searches How many searches, each longer than the last, have covered this board.
 */

/** @param {Solution} solution */
export const isProved = ({ moves, lower }) => moves?.length === lower;

export class Solutions {
  /** @type {Map<string, Node>} */
  #nodes = new Map();
  /** Moves never change this, so one answer settles it for the whole game. */
  #isUnsolvable = false;
  /** Whether a board's solutions are either all even or all odd. */
  #hasParity;

  /** @param {Board} goal @param {string} metric */
  constructor(goal, metric) {
    this.goal = goal;
    this.metric = metric;
    this.#hasParity = metric === "stm" && goal.cells.includes(BLANK);
  }

  /** Undefined until a search has covered the board, or its distance follows from others. @param {Board} board @returns {Solution | undefined} */
  best(board) {
    if (this.#isUnsolvable) return { moves: null, lower: -1 };
    const node = this.#node(board);
    if (node.searches === 0 && !this.isSettled(board)) return undefined;
    return { moves: this.movesFrom(board), lower: node.lower, count: node.count };
  }

  /** The moves of the best solution, or none if there is none yet. @param {Board} board */
  movesFrom(board) {
    return pathFrom(this.#node(board))
      .slice(1)
      .map((node) => blankOf(node.board));
  }

  /** @param {Board} board @returns {{lower: number, upper: number, searches: number}} */
  progress(board) {
    return this.#node(board);
  }

  /** Whether no search could tell more about this board. @param {Board} board */
  isSettled(board) {
    const { lower, upper } = this.#node(board);
    return this.#isUnsolvable || lower === upper;
  }

  /** Takes the result of the next search from a board, which may have none. @param {Board} board @param {Solution} [solution] */
  addSearch(board, solution) {
    const node = this.#node(board);
    if (solution?.moves === null) this.#isUnsolvable = true;
    if (solution?.moves) {
      node.count = solution.count;
      node.lower = Math.max(node.lower, solution.lower);
      this.addMoves(board, solution.moves.length < node.upper ? solution.moves : []);
    }
    // The boards along the solution need no search of their own, so it stays as the player follows it.
    const searches = node.searches + 1;
    for (const step of pathFrom(node)) step.searches = Math.max(step.searches, searches);
  }

  /** Links the boards that these moves lead through. @param {Board} board @param {number[]} moves */
  addMoves(board, moves) {
    const path = [this.#node(board)];
    for (const [at, move] of moves.entries()) {
      path.push(this.#node(slide(path[at].board, move)));
      link(path[at], path[at + 1]);
    }
    this.#spread(path.reverse());
  }

  /** Takes a move of the player's. A push might have ended anywhere in its line. @param {Board} board @param {number} move */
  addPlayedMove(board, move) {
    const boards = this.metric === "mtm" ? boardsInLine(board, move) : [board, slide(board, move)];
    const nodes = boards.map((one) => this.#node(one));
    for (const [at, node] of nodes.entries()) {
      for (const earlier of nodes.slice(0, at)) link(node, earlier);
    }
    this.#spread(nodes);
  }

  /** @param {Board} board */
  #node(board) {
    const key = board.cells.join();
    let node = this.#nodes.get(key);
    if (!node) {
      const upper = matches(board, this.goal) ? 0 : Infinity;
      node = { board, links: new Set(), lower: 0, upper, searches: 0 };
      this.#nodes.set(key, node);
    }
    return node;
  }

  /** Passes bounds on to neighbours, until none improves. @param {Node[]} queue It grows meanwhile. */
  #spread(queue) {
    for (const node of queue) {
      if (this.#hasParity && node.upper < Infinity) node.lower += (node.upper - node.lower) % 2;
      for (const other of node.links) {
        const isShorter = node.upper + 1 < other.upper;
        const isFarther = node.lower - 1 > other.lower;
        if (isShorter) [other.upper, other.next] = [node.upper + 1, node];
        if (isFarther) other.lower = node.lower - 1;
        if (isShorter || isFarther) queue.push(other);
      }
    }
  }
}

/** @param {Node} a @param {Node} b */
function link(a, b) {
  a.links.add(b);
  b.links.add(a);
}

/** The boards of the best solution, from this one to the goal. @param {Node} node */
function pathFrom(node) {
  const path = [node];
  for (let next = node.next; next; next = next.next) path.push(next);
  return path;
}
