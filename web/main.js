// Joins the parts. Every event changes the model and then calls `update`, which alone draws.

/** @import { Game } from "./game.js" */
import { backend } from "./backend.js";
import { byId, find, onPress } from "./dom.js";
import { drawEntry, focusCursor } from "./entry.js";
import { onEntry } from "./entry-events.js";
import { SIDES } from "./fields.js";
import { onChoice, onKey, onSlide } from "./gestures.js";
import { readLink, writeLink } from "./link.js";
import { Model } from "./model.js";
import { Requests } from "./requests.js";
import { drawSetup, listShapes } from "./setup.js";
import { drawStage } from "./stage.js";
import { load, store } from "./storage.js";
import { copyLink, copyMoves, drawTakeaway, isListBeingRead } from "./takeaway.js";
import { drawVerdict } from "./verdict.js";

const model = new Model();
const requests = new Requests(backend, () => update());
const difficulty = find("#difficulty", HTMLInputElement);
const [pace, shapeMenu, sizeMenu] = ["#pace", "#shape", "#size"].map((menu) =>
  find(menu, HTMLSelectElement),
);

/** The next step of a solution that is playing. */
let timer = 0;
/** The control that asked for the puzzle being drawn. @type {Element | null} */
let dealer = null;

/** @param {() => void} [change] */
function update(change) {
  if (isListBeingRead(false)) model.followList();
  change?.();
  model.advance(requests);
  requests.sweep();
  writeLink(model);
  drawVerdict(model);
  drawStage(model);
  drawEntry(model);
  drawSetup(model);
  drawTakeaway(model);
  store(model.save());
  keepTime();
  if (dealer && !model.deal) showDeal();
}

function keepTime() {
  if (model.mode === "playing") {
    timer ||= setTimeout(() => update(playOn), Number(pace.value));
  } else {
    clearTimeout(timer);
    timer = 0;
  }
}

function playOn() {
  timer = 0;
  model.play("playing", (game) => game.showNext());
}

/** Brings the new puzzle into view, or else the reason that there is none. */
function showDeal() {
  const hasMovedOn = document.activeElement !== dealer;
  dealer = null;
  if (hasMovedOn) return;
  if (model.dealError) return byId("problem").scrollIntoView({ block: "nearest" });
  focusBoard();
  byId("verdict").scrollIntoView({ block: "nearest" });
}

/** Takes the keys from a control, for the large board. */
function focusBoard() {
  if (model.draft) focusCursor();
  else byId("verdict").focus({ preventScroll: true });
}

/** For a change that opens or closes a draft. @param {() => void} change */
function switchBoard(change) {
  update(change);
  focusBoard();
  scrollTo(0, 0);
}

/** @param {string} id @param {(value: string) => void} change */
const press = (id, change) => onPress(id, (value) => update(() => change(value)));

/** For a button that is about to go, and would take the focus with it. @param {string} id @param {(value: string) => void} change */
function pressOnce(id, change) {
  press(id, (value) => {
    focusBoard();
    change(value);
  });
}

function listenToTexts() {
  for (const side of SIDES) {
    const field = find(`#${side}`, HTMLTextAreaElement);
    field.addEventListener("input", (event) => {
      const { inputType = "", data } = /** @type {InputEvent} */ (event);
      const isPasted = /Paste|Drop/.test(inputType) || (data === field.value && data.length > 1);
      update(() => model.type(side, field.value, isPasted ? "pasted" : "typed"));
    });
    pressOnce(`${side}-shape`, (shape) => model.reshape(shape));
  }
  press("names", (name) => model.aimFor(name));
  onPress("earlier-games", (key) => switchBoard(() => model.resume(key)));
  press("exchange", () => {
    if (model.fields.mistaken) byId(model.fields.mistaken).focus();
    model.exchange();
  });
}

function listenToEntry() {
  const close = () => switchBoard(() => model.closeDraft());
  onPress("enter", () => switchBoard(() => model.enterOwnPuzzle()));
  for (const side of SIDES) {
    const edit = () => switchBoard(() => model.edit(side));
    onPress(`${side}-edit`, edit);
    byId(`${side}-preview`).addEventListener("click", edit);
  }
  onPress("done", close);
  byId("entry").addEventListener("keydown", ({ key, target }) => {
    const isFinished = key === "Enter" && model.draft?.board && target instanceof HTMLInputElement;
    if (key === "Escape" || isFinished) close();
  });
  onEntry({
    change: (change) => update(() => model.changeDraft(change)),
    paste(text) {
      const { draft } = model;
      if (draft?.isRow(text)) update(() => model.changeDraft(() => draft.type(`${text} `)));
      else if (draft) switchBoard(() => model.type(draft.side, text, "pasted"));
    },
  });
}

function listenToOptions() {
  byId("deal").addEventListener("submit", (event) => {
    event.preventDefault();
    dealer = document.activeElement;
    update(() => model.newPuzzle(difficulty.value));
  });
  for (const menu of [shapeMenu, sizeMenu]) {
    listShapes(menu);
    onChoice(menu, (shape, isFinal) => {
      if (isFinal) focusBoard();
      dealer = isFinal && !model.draft ? document.activeElement : null;
      update(() => model.chooseShape(shape, difficulty.value));
    });
  }
  onChoice(find("#metric", HTMLSelectElement), (metric, isFinal) => {
    if (isFinal) focusBoard();
    update(() => model.countBy(metric));
  });
}

function listenToVerdict() {
  press("search", () => model.toggleSearch());
  pressOnce("retry", () => requests.retry());
  pressOnce("usual-goal", () => model.aimFor("last"));
  pressOnce("offers", (name) => (name ? model.aimFor(name) : model.repair()));
}

function listenToGame() {
  onSlide(
    () => model.playable?.board,
    (cell) => update(() => model.play("hand", (game) => game.push(cell))),
  );
  /** @param {string} id @param {Model["mode"]} mode @param {(game: Game, value: string) => void} change */
  const control = (id, mode, change) =>
    press(id, (value) => model.play(mode, (game) => change(game, value)));
  control("rewind", "stepping", (game) => game.goTo(0));
  control("forward", "stepping", (game) => game.stepForward());
  control("finish", "stepping", (game) => game.showUntil(Infinity));
  control("moves", "stepping", (game, played) => game.goTo(Number(played)));
  control("next-row", "hand", (game) => game.beginPhase());
  control("all-rows", "hand", (game) => game.line.endPhases());
  control("restart", "hand", (game) => game.line.restart());
  press("back", () => model.undo());
  press("play", () => (model.mode === "playing" ? model.play("stepping") : playOn()));
  press("hint", () => model.toggleHint());
  byId("hide").addEventListener("change", () => update(() => model.toggleHiding()));
  onChoice(pace, (_, isFinal) => isFinal && focusBoard());
  onKey((key) => {
    const isUndo = key === "u" || key === "ctrl+z";
    if (isUndo) update(() => model.undo());
    if (key === "h") update(() => model.toggleHint());
    return isUndo || key === "h";
  });
}

function listenToTakeaway() {
  onPress("copy-moves", () => copyMoves(model));
  onPress("copy-link", () => copyLink(model));
  onPress("print", () => print());
  press("take-shorter", () => {
    model.followList("shorter");
    byId("solution").focus();
  });
  addEventListener("scroll", () => {
    if (isListBeingRead(true) && model.followList()) store(model.save());
  });
  onPress("all-moves", () => {
    update(() => {
      model.isHiding = false;
      model.followList();
    });
    byId("solution").focus();
    byId("solution").scrollIntoView();
  });
}

listenToTexts();
listenToEntry();
listenToOptions();
listenToVerdict();
listenToGame();
listenToTakeaway();
byId("api").hidden = !backend.description;
find("#api", HTMLAnchorElement).href = backend.description ?? "";
addEventListener("popstate", () => update(() => model.open(readLink())));
const saved = load();
if (saved) model.restore(saved);
if (saved?.link !== location.search) model.open(readLink());
update();
if (model.draft) focusCursor();
