// The page's whole state. An event calls one method; then `advance` brings the rest in line.

/** @import { SavedDraft } from "./draft.js" */
/** @import { Field, SavedFields, Side } from "./fields.js" */
/** @import { Game } from "./game.js" */
/** @import { Board, Puzzle } from "./puzzle.js" */
/** @import { Outcome, Problem, Requests } from "./requests.js" */
/** @import { SavedShelf } from "./shelf.js" */
import { Deal } from "./deal.js";
import { Draft } from "./draft.js";
import { Fields, GOAL_NAMES, SIDES, written } from "./fields.js";
import { isUsual, sorted, tilesOf } from "./labels.js";
import { follow, listings } from "./listing.js";
import { format, isPartial, puzzleKey, repair, SHAPES, swap } from "./puzzle.js";
import { glance, read } from "./questions.js";
import { Search } from "./search.js";
import { Shelf } from "./shelf.js";

/**
 * @typedef {object} Saved What outlasts a reload.
 * @property {SavedFields} fields
 * @property {Pick<Model, "metric" | "origin" | "isHinting" | "isHiding">} settings
 * @property {SavedShelf} games
 * @property {SavedDraft} [draft] The open one.
 * @property {{draft: SavedDraft, text: string}[]} closedDrafts
 */

export class Model {
  fields = new Fields({ text: "" }, { text: "" }, "");
  metric = "stm";
  /** What set the puzzle last: a link, an edit of one side, or a button. @type {"link" | Side | "choice"} */
  origin = "link";
  /** The latest puzzle that could be read. It outlasts a typo or an outage. @type {Game | undefined} */
  game;
  /** The search for that game's solutions. @type {Search | undefined} */
  search;
  /** The board being entered, which then takes the game's place on the page. @type {Draft | undefined} */
  draft;
  /** The goal that it will be solved to. @type {Board | undefined} */
  draftGoal;
  /** A new puzzle that is being drawn. @type {Deal | undefined} */
  deal;
  /** Why the last one could not be drawn as asked. @type {{reason: string, isReplaced: boolean} | undefined} */
  dealError;
  /** Why a puzzle or a solution has not come. @type {Problem | undefined} */
  problem;
  /** The named goals that an unsolvable start can reach. @type {{name: string, distance: number | null}[]} */
  otherGoals = [];
  /** Who moves the tiles. @type {"hand" | "stepping" | "playing"} */
  mode = "hand";
  isHinting = false;
  /** Whether the coming moves are kept from the player. */
  isHiding = false;
  /** The drafts that were closed unfinished, each with the text that its side had then. @type {Map<Side, {draft: Draft, text: string}>} */
  #closedDrafts = new Map();
  /** An empty draft that was opened while its side's text was still being read. @type {Draft | undefined} */
  #earlyDraft;
  #shelf = new Shelf();

  /** The game, if it is known to be the puzzle that the page shows. Only then do its figures hold. */
  get current() {
    const { fields, draft, deal } = this;
    const isRead = fields.start.board && fields.goal.board && (!draft || draft.board);
    return isRead && !deal ? this.game : undefined;
  }

  /** The game, unless the texts are known not to stand for its puzzle. */
  get playable() {
    return this.fields.mistaken || this.deal || this.draft ? undefined : this.game;
  }

  /** What has gone wrong, other than a mistake in a text. */
  get failure() {
    const problems = SIDES.map((side) => this.fields[side].problem);
    return problems.find((problem) => problem && problem.kind !== "refused") ?? this.problem;
  }

  /** The shape that the menus show. */
  get shape() {
    return this.draft?.shape ?? this.deal?.shape ?? this.fields.shape;
  }

  /** The games that the page does not show, the latest first. */
  get earlierGames() {
    return this.#shelf.list(this.playable?.puzzle);
  }

  /** Whether a start has just been entered for a goal that its owner may not expect. */
  get hasUnusualGoal() {
    const { draft, current, fields } = this;
    return (
      draft?.side === "start" &&
      current &&
      isUsual(current.puzzle.goal) &&
      fields.goal.name !== "last"
    );
  }

  /** @param {SavedFields & {metric: string}} link */
  open({ start, goal, shape, metric }) {
    this.#leavePuzzle("link");
    this.fields = new Fields(start, goal, shape);
    this.metric = metric;
  }

  /** @param {string} key That of an earlier game. */
  resume(key) {
    const texts = this.#shelf.textsOf(key);
    if (!texts) return;
    this.open(structuredClone(texts));
    this.origin = "choice";
  }

  /** @returns {Saved} */
  save() {
    const { fields, metric, origin, isHinting, isHiding, draft } = this;
    return {
      fields: fields.save(),
      settings: { metric, origin, isHinting, isHiding },
      games: this.#shelf.save(),
      draft: draft?.save(),
      closedDrafts: [...this.#closedDrafts.values()].map(({ draft, text }) => ({
        draft: draft.save(),
        text,
      })),
    };
  }

  /** @param {Saved} saved */
  restore({ fields, settings, games, draft, closedDrafts }) {
    Object.assign(this, settings);
    this.fields = new Fields(fields.start, fields.goal, fields.shape);
    this.#shelf = new Shelf(games);
    this.draft = draft && Draft.restore(draft);
    for (const { draft, text } of closedDrafts) {
      this.#closedDrafts.set(draft.side, { draft: Draft.restore(draft), text });
    }
  }

  /** @param {Side} side @param {string} text @param {Field["entry"]} entry */
  type(side, text, entry) {
    this.#leavePuzzle(side);
    this.fields.set(side, { text, entry, isOwn: true });
  }

  /** Opens the user's own start. One that the page made gives way to an unfinished or empty board. */
  enterOwnPuzzle() {
    if (this.fields.start.isOwn) return this.edit("start");
    this.#leavePuzzle(this.origin);
    this.#openDraft("start", this.#closedDrafts.get("start")?.draft);
  }

  /** Opens a side's board for changes, or goes on with changes to it that were left unfinished. @param {Side} side */
  edit(side) {
    this.#leavePuzzle(this.origin);
    const { board, text } = this.fields[side];
    const closed = this.#closedDrafts.get(side);
    this.#openDraft(side, closed?.text === text ? closed.draft : undefined, board);
    this.#earlyDraft = this.draft?.isEmpty ? this.draft : undefined;
  }

  /** A draft becomes its side of the puzzle whenever it is complete. @param {(draft: Draft) => void} change */
  changeDraft(change) {
    if (!this.draft) return;
    change(this.draft);
    const { side, board } = this.draft;
    const { board: before, text } = this.fields[side];
    if (!board || format(board) === (before ? format(before) : text)) return;
    this.#adjustPuzzle(side);
    this.fields.put(side, board);
  }

  closeDraft() {
    const { draft, fields } = this;
    if (!draft) return;
    const { side } = draft;
    if (draft.isUnfinished) this.#closedDrafts.set(side, { draft, text: fields[side].text });
    this.draft = undefined;
  }

  /** Swaps two tiles of an unsolvable start. */
  repair() {
    if (!this.current) return;
    const { puzzle } = this.current;
    const [a, b] = repair(puzzle);
    this.#leavePuzzle("choice");
    this.fields.put("start", swap(puzzle.start, a, b));
  }

  exchange() {
    const { start, goal } = this.fields;
    if (!start.board || !goal.board || isPartial(goal.board)) return;
    this.#leavePuzzle("choice");
    this.fields.start = { ...written(goal.board), isOwn: goal.isOwn };
    this.fields.goal = { ...written(start.board), isOwn: start.isOwn };
  }

  /** @param {string} name */
  aimFor(name) {
    this.#adjustPuzzle("choice");
    if (this.draft?.side === "goal") this.closeDraft();
    this.fields.set("goal", { text: name });
  }

  /** @param {string} metric */
  countBy(metric) {
    this.#adjustPuzzle("choice");
    this.metric = metric;
  }

  /** Reads the texts in another shape. @param {string} shape */
  reshape(shape) {
    this.#leavePuzzle("choice");
    this.fields.reshape(shape);
  }

  /** Deals a puzzle of this shape, unless the shape is meant for what is being entered. @param {string} shape @param {string} distance */
  chooseShape(shape, distance) {
    if (this.draft) this.changeDraft((draft) => draft.resize(shape));
    else if (this.fields.isBeingCorrected) this.reshape(shape);
    else this.newPuzzle(distance, shape);
  }

  /** @param {string} distance Empty for any. */
  newPuzzle(distance, shape = this.#validShape) {
    this.#leavePuzzle("choice");
    this.deal = new Deal(distance, shape);
  }

  /** Stops the deal or the search that is running, or else searches longer. */
  toggleSearch() {
    if (this.deal) this.deal = undefined;
    else if (this.search?.state === "running") this.search.stop();
    else this.search?.goOn();
  }

  /** Changes the game. @param {Model["mode"]} mode @param {(game: Game) => void} [change] */
  play(mode, change) {
    this.mode = mode;
    if (this.playable) change?.(this.playable);
  }

  /** Takes back the last change to the draft, or else the last move. */
  undo() {
    if (this.draft) this.changeDraft((draft) => draft.undo());
    else this.play("stepping", (game) => game.goTo(game.line.played - 1));
  }

  /**
   * Keeps the numbered list as it is, or changes to the shorter one. Returns whether anything changed.
   * @param {"shown" | "shorter"} which
   */
  followList(which = "shown") {
    const { current } = this;
    const listing = listings(current)[which];
    if (!current || !listing || !follow(current, listing)) return false;
    this.#shelf.put(current);
    return true;
  }

  toggleHint() {
    this.isHinting = !this.isHinting;
  }

  toggleHiding() {
    this.isHiding = !this.isHiding;
  }

  /** Asks for all that is missing, and takes what has been answered. @param {Requests} requests */
  advance(requests) {
    this.problem = undefined;
    this.otherGoals = [];
    this.fields.advance(requests);
    if (this.deal) this.#advanceDeal(this.deal, requests);
    const { start, goal } = this.fields;
    if (start.board && goal.board) this.#begin(start.board, goal.board);
    this.#fillEarlyDraft();

    const game = this.current;
    if (game) this.problem = this.search?.advance(requests);
    if (game?.solution?.moves === null) this.#findOtherGoals(game.puzzle, requests);
    if (this.mode === "playing" && (!game || game.ahead()?.length === 0)) this.mode = "stepping";
    if (this.game) this.#shelf.put(this.game, start.board && goal.board && this.fields.save());
    this.draftGoal =
      this.draft && goal.name ? read(requests, goal.name, this.shape).value : goal.board;
  }

  /** A link's shape may be no shape at all. */
  get #validShape() {
    return SHAPES.includes(this.shape) ? this.shape : "3x3";
  }

  /** @param {Side} side @param {Draft} [closed] One to go on with. @param {Board} [board] What a new one holds. */
  #openDraft(side, closed, board) {
    const start = this.fields.start.board;
    if (closed) this.#closedDrafts.delete(side);
    this.draft =
      closed ?? new Draft(side, this.#validShape, start ? sorted(tilesOf(start)) : [], board);
  }

  #fillEarlyDraft() {
    const { draft } = this;
    if (!draft || draft !== this.#earlyDraft || draft.canUndo) return;
    const { board } = this.fields[draft.side];
    if (!board) return;
    // While the empty draft is open, its shape would stand in for the board's.
    this.draft = undefined;
    this.#openDraft(draft.side, undefined, board);
  }

  /** For a change that a deal or an open draft outlasts. @param {Model["origin"]} origin */
  #adjustPuzzle(origin) {
    this.origin = origin;
    this.dealError = undefined;
    this.mode = "hand";
  }

  /** For a change that also stops a deal and closes a draft. @param {Model["origin"]} origin */
  #leavePuzzle(origin) {
    this.#adjustPuzzle(origin);
    this.closeDraft();
    this.deal = undefined;
  }

  /** @param {Deal} deal @param {Requests} requests */
  #advanceDeal(deal, requests) {
    const [{ fields, metric }, { shape }] = [this, deal];
    const isNewShape = shape !== fields.shape;
    const keepsGoal = !isNewShape && (fields.goal.isOwn || !fields.goal.problem);
    const name = fields.goal.name ?? "last";
    const goal = keepsGoal ? this.#goalForDeal : read(requests, name, shape);
    const tiles = keepsGoal ? fields.start.board : undefined;
    const { value: start, problem } = goal.value
      ? deal.advance(requests, { start: tiles ?? goal.value, goal: goal.value, metric })
      : goal;
    if (start && goal.value) {
      if (keepsGoal) fields.set("start", written(start));
      else this.fields = new Fields(written(start), { text: name }, shape);
      this.fields.advance(requests);
      this.#shelf.discard({ start, goal: goal.value, metric });
      this.deal = this.game = undefined;
    } else if (problem) {
      // A new shape gets some puzzle, though it has none at that distance.
      const isReplaced = problem.kind === "refused" && isNewShape && !deal.isRandom;
      this.dealError = { reason: problem.reason, isReplaced };
      this.deal = isReplaced ? new Deal("", shape) : undefined;
      if (this.deal) this.#advanceDeal(this.deal, requests);
    }
  }

  /** @returns {Outcome<Board>} */
  get #goalForDeal() {
    const { goal, mistaken } = this.fields;
    if (goal.board) return { value: goal.board };
    const reason = "a new puzzle needs a goal: correct the boards first";
    return { problem: mistaken ? { kind: "refused", reason } : this.failure };
  }

  /** Starts or resumes a game, unless this is the puzzle being played. @param {Board} start @param {Board} goal */
  #begin(start, goal) {
    const puzzle = { start, goal, metric: this.metric };
    if (this.game && puzzleKey(this.game.puzzle) === puzzleKey(puzzle)) return;
    this.game = this.#shelf.take(puzzle);
    this.search = new Search(this.game);
  }

  /** These are extras: the explanation stands without them. @param {Puzzle} puzzle @param {Requests} requests */
  #findOtherGoals(puzzle, requests) {
    for (const name of isUsual(puzzle.start) ? GOAL_NAMES : []) {
      const goal = this.fields.named(name, requests);
      const found = goal && glance(requests, { ...puzzle, goal }).value;
      if (found && found.distance !== -1) this.otherGoals.push({ name, ...found });
    }
  }
}
