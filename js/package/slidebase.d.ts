/**
 * Text in any notation (`"123.46758"`, `"1 2 3/0 4 6/7 5 8"`), or an array of cells or of rows with
 * 0 or `"_"` for the blank. A goal may also be `"last"`, `"first"` or `"spiral"`. In a goal, `"?"`
 * stands for any tile. Tiles may repeat if the start and the goal have the same ones.
 */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** A tile's number or letter, or the blank: 0 or `"_"`. */
export type Cell = number | string;

export interface ShapeOptions {
  /** Rows and columns, each from 2 to 10: `"2x4"` or `[2, 4]`. By default the boards tell it. */
  shape?: string | readonly [rows: number, columns: number];
}

export interface Options extends ShapeOptions {
  /** What is one move: one tile (`"stm"`, the default), or a straight push of any number. */
  metric?: "stm" | "mtm";
  /** The most boards that one search may look at: `500000`, `"500K"` or `"unlimited"`. */
  effort?: number | bigint | string;
}

export interface MoveOptions extends Options {
  /** Whether letters say where the blank goes (the default) or the tile, or tiles go by number. */
  convention?: "blank" | "tile" | "number";
  /**
   * The order in which moves are preferred, and their case. The default is `"DLRU"` up to 16 cells.
   * A larger board gets whichever shortest solution is found first.
   */
  order?: string;
}

export interface SolveOptions extends MoveOptions {
  /** Whether to write equal letters in a row as a letter and a count: `"R2D"` for `"RRD"`. */
  runs?: boolean;
}

/** What is proved of a distance. All are -1 if there is no way. */
export interface Bounds {
  /** The fewest moves, or `null` if that is not proved. */
  distance: number | null;
  /** No solution is shorter. */
  lower: number;
  /** The length of a real solution. */
  upper: number;
}

export interface Solution extends Bounds {
  /** The moves, or `"unsolvable"`. They are a shortest solution unless `distance` is `null`. */
  solution: string;
  /** The number of shortest solutions, or `null` if it is not known. */
  solutionCount: number | null;
  /** Every move that begins one, or `null` if they are not known. */
  bestMoves: string[] | null;
  /** Every shortest solution, in order. */
  solutions: string[];
}

export interface Grade {
  verdict: "optimal" | "suboptimal" | "solved" | "unfinished" | "illegal" | "unreadable" | "wrong";
  /** The number of moves that could be played. */
  length: number;
  /** The start's distance, or `null` if the effort does not prove it. */
  optimal: number | null;
  /** The distance from where play stopped, likewise. */
  remaining: number | null;
  /** With `extract` or `answerMarker`: the text that was graded. */
  extracted?: string | null;
  /** If `fields` asks for it: why the answer is unreadable, illegal or wrong. */
  reason?: string | null;
  /** If `fields` asks for it: the moves, numbered from 1, that are proved not to help. */
  wasted?: number[];
  /** If `fields` asks for it: a solution with fewer moves, or `null` if none was found. */
  shorter?: string | null;
}

export interface CheckOptions extends Omit<MoveOptions, "order"> {
  /** The kind of answer that counts, by default "moves". A claim that there is no solution suits both. */
  expect?: "moves" | "distance";
  /** The answer is what follows the last occurrence of this text. */
  answerMarker?: string;
  /** Finds the final answer in prose that has no fixed marker. */
  extract?: boolean;
}

export interface SampleOptions extends Options {
  /** How many boards. The default is 1. */
  count?: number;
  /** The same as `count`. */
  n?: number;
  /** `20`, `[10, 15]` with both ends, `"10..max"` or `"unsolvable"`. By default, any solvable board. */
  distance?: number | string | readonly [least: number, most: number | "max"];
  /** `count` boards for each distance in the range. */
  each?: boolean;
  /** Every board in the range. */
  all?: boolean;
  /** Boards this many random moves from the goal. */
  walk?: number;
  /** One seed gives the boards that the command line prints for it. The default is random. */
  seed?: number | bigint;
  /** Gives `{boards, goals}`, as the goal `"random"` does. */
  pairs?: boolean;
  /** Gives the boards side by side in one `Uint8Array`. */
  packed?: boolean;
  /** How to write the boards. `"list"` gives arrays of rows. */
  notation?: "compact" | "rows" | "spaced" | "grid" | "list";
  /** How to write the blank in text. */
  blank?: "0" | "." | "x" | "X" | "_" | "*";
}

type Boards<O> = O extends { packed: true }
  ? Uint8Array
  : O extends { notation: "list" }
    ? number[][][]
    : string[];
type Pairs<O> = { boards: Boards<O>; goals: Boards<O> };

/** The fewest moves from `start` to `goal`, or -1 if there is no way. */
export function distance(start: Board, goal: Board, options?: Options & { approx?: false }): number;
/** What the effort proves of the distance. */
export function distance(start: Board, goal: Board, options: Options & { approx: true }): Bounds;
/** Just these fields. */
export function distance<F extends keyof Bounds>(
  start: Board,
  goal: Board,
  options: Options & { fields: readonly F[]; approx?: boolean },
): Pick<Bounds, F>;

/** A shortest solution, chosen by `order`: `""` at the goal, and `null` if there is no way. */
export function solve(
  start: Board,
  goal: Board,
  options?: SolveOptions & { approx?: false },
): string | null;
/** The best solution that the effort finds, with what is proved of it. */
export function solve(
  start: Board,
  goal: Board,
  options: SolveOptions & { approx: true },
): Bounds & Pick<Solution, "solution">;
/** Every shortest solution. */
export function solve(
  start: Board,
  goal: Board,
  options: SolveOptions & { all: true },
): Omit<Solution, "lower" | "upper">;
/** Just these fields. */
export function solve<F extends keyof Solution>(
  start: Board,
  goal: Board,
  options: SolveOptions & { fields: readonly F[]; approx?: boolean },
): Pick<Solution, F>;

/** Every move that begins a shortest solution: none at the goal, or if there is no way. */
export function bestMoves(start: Board, goal: Board, options?: MoveOptions): string[];

/** Plays somebody's moves and grades them. Moves that cannot be read or played get a verdict. */
export function check(
  start: Board,
  goal: Board,
  moves: string | ArrayLike<string | number>,
  options?: CheckOptions,
): Grade;
/** Just these fields. */
export function check<F extends keyof Grade>(
  start: Board,
  goal: Board,
  moves: string | ArrayLike<string | number>,
  options: CheckOptions & { fields: readonly F[] },
): Required<Pick<Grade, F>>;

/** Boards, each with a random goal of its own. */
export function sample<const O extends SampleOptions>(goal: "random", options?: O): Pairs<O>;
/** Different boards at a chosen distance from `goal`. */
export function sample<const O extends SampleOptions>(
  goal: Board,
  options?: O,
): O extends { pairs: true } ? Pairs<O> : Boards<O>;

/**
 * The distance of each start from its goal, with -1 where there is no way. `starts` is an array of
 * boards, or their cells side by side in one array. `goals` is the same, or one goal for all.
 */
export function distances(
  starts: ArrayLike<number> | readonly Board[],
  goals: Board | readonly Board[],
  options?: Options,
): Int16Array;

/** A board in any notation, or a goal's name, as rows of numbers. */
export function rows(board: Board, options?: ShapeOptions): number[][];

/** A start and its goal as rows, with their tiles as they were given, and `"?"` for any tile. */
export function pair(
  start: Board,
  goal: Board,
  options?: ShapeOptions,
): { start: Cell[][]; goal: Cell[][] };

/**
 * A puzzle that is being played, with hints that always lead to the goal. After a move off the best
 * known solution, the next hint or bound takes a search, which `effort` limits. Too little effort is
 * never an error.
 */
export class Game {
  constructor(start: Board, goal: Board, options?: Omit<MoveOptions, "order">);
  /** Restores a game from what `JSON.stringify` or `toJSON` made of it. Throws if that is damaged. */
  static fromJSON(saved: string | object): Game;
  /** The puzzle, its options, the moves played and the best solution. */
  toJSON(): Record<string, string>;
  /** The first move of the best known solution: `null` at the goal, or if there is no way. */
  hint(): string | null;
  /** Plays a move, or several such as `"RDL"`. If any is illegal, it throws and plays none. */
  play(move: string | number): void;
  /** Takes back the last move and returns it, or `null` if no move has been played. */
  undo(): string | null;
  /** The rows of the current board, with its tiles as they were given. */
  readonly board: Cell[][];
  /** The moves that have been played, and not undone. */
  readonly moves: string[];
  /** The moves that can be played now. */
  readonly legalMoves: string[];
  readonly isSolved: boolean;
  /** No solution from the current board is shorter. It is -1 if there is no way. */
  readonly lower: number;
  /**
   * The hints reach the goal in at most this many moves. A hint that is followed lowers it by at least
   * 1, and any other move raises it by at most 1. It equals `lower` if it is proved.
   */
  readonly upper: number;
}

export class SlidebaseError extends Error {
  /** `"input"`: an argument is not valid. `"limit"`: it needs more effort, memory or a table. */
  readonly kind: "input" | "limit" | "other";
  /** The cause alone, without the advice. */
  readonly reason: string;
  /** The options that would fix it, such as `{name: "shape", value: "2x4"}`. */
  readonly settings: { name: string; value: string | null }[];
}
