// The headline: the distance, or why there is none and what would help.

/** @import { Game } from "./game.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { read, solve } from "./api.js";
import { button, byId, counted, write } from "./dom.js";
import { parity, repair, shapeOf, swap } from "./puzzle.js";

const NAMES = { last: "blank last", first: "blank first", spiral: "spiral" };

/** The game whose cures are on offer. @type {Game | undefined} */
let explained;

/**
 * @param {Game} game
 * @param {string} mistake What is wrong with a typed board, if anything.
 * @param {(puzzle: Puzzle) => void} choose
 */
export function showVerdict(game, mistake, choose) {
  const { ahead, count = 0, error } = game.trail[0];
  const isUnsolvable = ahead === null && !mistake;
  if (isUnsolvable && explained === game) return;
  explained = isUnsolvable ? game : undefined;
  byId("offers").replaceChildren();
  byId("verdict").classList.toggle("waiting", ahead === undefined && !error && !mistake);
  if (mistake) headline("?", "moves", mistake);
  else if (error) headline("?", "moves", `No answer: ${error}`);
  else if (isUnsolvable) explain(game, choose);
  else if (ahead) {
    const ways = count === 1 ? "Only one solution is" : `${counted(count, "solution")} are`;
    const detail = ahead.length ? `${ways} this short, and none is shorter.` : "Nothing to solve.";
    headline(String(ahead.length), ahead.length === 1 ? "move" : "moves", detail);
  }
  if (!mistake && (error || game.here.error)) offer("Try again", () => game.retry());
}

/** @param {string} figure @param {string} unit @param {string} detail */
function headline(figure, unit, detail) {
  write("distance", figure);
  write("unit", unit);
  write("detail", detail);
  write("echo", `${figure} ${unit}`);
  byId("verdict").classList.toggle("unsolvable", !unit);
}

/** @param {string} text @param {() => void} action */
function offer(text, action) {
  const element = button(text, () => {
    // The offer is about to go, and would take the focus with it.
    byId("verdict").focus();
    action();
  });
  byId("offers").append(element);
}

/** @param {Game} game @param {(puzzle: Puzzle) => void} choose */
async function explain(game, choose) {
  const { puzzle } = game;
  const { swaps, steps } = parity(puzzle);
  const kind = (/** @type {number} */ n) => (n % 2 ? "odd" : "even");
  headline(
    "Unsolvable",
    "",
    "Each slide swaps two cells and takes the blank one step, so swaps and steps have the same " +
      `parity. But this goal is ${counted(swaps, "swap")} away (${kind(swaps)}), and its blank ` +
      `${counted(steps, "step")} away (${kind(steps)}). Swapping any two tiles makes it solvable.`,
  );
  const [a, b] = repair(puzzle);
  offer(`Swap tiles ${a} and ${b}`, () => choose({ ...puzzle, start: swap(puzzle.start, a, b) }));

  const offers = byId("offers");
  const first = offers.firstChild;
  const goals = Object.entries(NAMES).map(async ([name, label]) => {
    const goal = await read(name, shapeOf(puzzle.start));
    return { label, goal, ...(await solve({ ...puzzle, goal })) };
  });
  // These offers are extras: the explanation stands without them.
  const answers = await Promise.all(goals).catch(() => []);
  if (offers.firstChild !== first) return;
  for (const { label, goal, tiles } of answers) {
    if (!tiles) continue;
    const text = `Aim for ${label}: ${counted(tiles.length, "move")}`;
    offer(text, () => choose({ ...puzzle, goal }));
  }
}
