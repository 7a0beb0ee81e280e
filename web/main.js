// Joins the parts. Every event changes the model and then calls `update`, which alone draws.

import { backend } from "./backend.js";
import { byId, find, onPress } from "./dom.js";
import { SIDES } from "./fields.js";
import { onChoice, onSlide } from "./gestures.js";
import { readLink, writeLink } from "./link.js";
import { Model } from "./model.js";
import { repair } from "./puzzle.js";
import { Requests } from "./requests.js";
import { drawSetup, listShapes } from "./setup.js";
import { drawStage } from "./stage.js";
import { drawVerdict } from "./verdict.js";

const model = new Model();
const requests = new Requests(backend, () => update());
const difficulty = find("#difficulty", HTMLInputElement);
const pace = find("#pace", HTMLSelectElement);

/** The next step of a solution that is playing. */
let timer = 0;
/** The control that asked for the puzzle being drawn. @type {Element | null} */
let dealer = null;

/** @param {() => void} [change] */
function update(change) {
  change?.();
  model.advance(requests);
  requests.sweep();
  drawVerdict(model);
  drawStage(model);
  drawSetup(model);
  writeLink(model);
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
  model.step(1);
  model.mode = "playing";
}

/** Brings the new puzzle into view, or else the reason that there is none. */
function showDeal() {
  const hasMovedOn = document.activeElement !== dealer;
  dealer = null;
  if (hasMovedOn) return;
  if (!model.misdeal) focusBoard();
  byId(model.misdeal ? "problem" : "verdict").scrollIntoView({ block: "nearest" });
}

/** Takes the arrow keys from a control, for the tiles. */
function focusBoard() {
  byId("verdict").focus({ preventScroll: true });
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

for (const side of SIDES) {
  const field = find(`#${side}`, HTMLTextAreaElement);
  field.addEventListener("input", (event) => {
    const { inputType = "", data } = /** @type {InputEvent} */ (event);
    const isPasted = /Paste|Drop/.test(inputType) || (data === field.value && data.length > 1);
    update(() => model.type(side, field.value, isPasted ? "pasted" : "typed"));
  });
  press(`${side}-board`, (tile) => model.pick(side, Number(tile)));
  pressOnce(`${side}-shape`, (shape) => model.reshape(shape));
}
byId("editors").addEventListener("keydown", ({ key }) => {
  if (key === "Escape") update(() => model.held && model.pick(model.held.side, model.held.tile));
});
press("names", (name) => model.aimFor(name));
press("exchange", () => {
  if (model.fields.mistaken) byId(model.fields.mistaken).focus();
  model.exchange();
});

byId("deal").addEventListener("submit", (event) => {
  event.preventDefault();
  dealer = document.activeElement;
  update(() => model.newPuzzle(difficulty.value));
});
onChoice(find("#shape", HTMLSelectElement), (shape, isFinal) => {
  if (isFinal) focusBoard();
  dealer = isFinal ? document.activeElement : null;
  update(() => model.newPuzzle(difficulty.value, shape));
});
onChoice(find("#metric", HTMLSelectElement), (metric, isFinal) => {
  if (isFinal) focusBoard();
  update(() => model.countBy(metric));
});
onChoice(pace, (_, isFinal) => isFinal && focusBoard());

pressOnce("retry", () => requests.retry());
pressOnce("offers", (name) => {
  const [a, b] = model.game ? repair(model.game.puzzle) : [];
  if (name) model.aimFor(name);
  else model.swap("start", a, b);
});

onSlide(
  () => model.playable?.here.board,
  (tile) => update(() => model.push(tile)),
);
for (const id of ["rewind", "back", "forward", "finish"]) {
  press(id, (steps) => model.step(Number(steps)));
}
press("moves", (played) => model.step(Number(played) - (model.game?.played ?? 0)));
press("play", () => (model.mode === "playing" ? model.step(0) : playOn()));
press("restart", () => model.restart());
press("hint", () => {
  model.isHinting = !model.isHinting;
});

listShapes();
byId("api").hidden = !backend.description;
find("#api", HTMLAnchorElement).href = backend.description ?? "";
addEventListener("popstate", () => update(() => model.open(readLink())));
update(() => model.open(readLink()));
