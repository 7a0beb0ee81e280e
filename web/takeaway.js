// The whole solution, to take away: as a numbered list, on paper, or on the clipboard.

/** @import { Model } from "./model.js" */
import { byId, find, isInView, write } from "./dom.js";
import { hasRepeats } from "./labels.js";
import { linkTo } from "./link.js";
import { listings } from "./listing.js";
import { replay } from "./puzzle.js";
import { blankLetter, counted, movement } from "./words.js";

/** A list that has been in view for this long is being read, even if nobody scrolled to it. */
const GLANCE_MS = 2000;

/** The list on the page. It can have thousands of moves, so it is drawn only when it changes. */
let drawn = { key: "", time: 0 };

/** @param {boolean} hasScrolled */
export function isListBeingRead(hasScrolled) {
  const hasHadTime = hasScrolled || performance.now() - drawn.time > GLANCE_MS;
  return hasHadTime && isInView(byId("steps"));
}

/** @param {Model} model */
export function drawTakeaway(model) {
  const { current, isHiding, draft } = model;
  const { shown, shorter } = listings(current);
  const { key = "", moves = [], from = 0, row } = shown ?? {};
  const count = counted(moves.length, "move");
  const section = byId("solution");
  section.hidden = moves.length === 0 || draft !== undefined;
  section.classList.toggle("secret", isHiding);
  byId("copy-moves").ariaDisabled = byId("all-moves").ariaDisabled = String(moves.length === 0);
  write("all-moves", moves.length > 1 ? `All ${count}` : "All moves");
  byId("shorter").hidden = !shorter;
  write("take-shorter", `Show a shorter one: ${counted(shorter?.moves.length ?? 0, "move")}`);

  if (drawn.key === `${key} ${moves}`) return;
  drawn = { key: `${key} ${moves}`, time: performance.now() };
  write("solution-title", `The solution${row ? ` up to row ${row}` : ""}: ${count}`);
  const items = movements(model, moves).map((textContent, at) =>
    Object.assign(document.createElement("li"), {
      textContent,
      className: at < from ? "played" : "",
    }),
  );
  byId("steps").replaceChildren(...items);
  // What was copied is out of date.
  report("");
}

/** @param {Model} model */
export function copyMoves(model) {
  const { current: game, metric } = model;
  const { shown, shorter } = listings(game);
  const { moves = [] } = shorter ?? shown ?? {};
  if (!game || moves.length === 0) return;
  const copied = `Copied ${counted(moves.length, "move")}`;
  // Among equal tiles, a push that names its tiles can be read in two ways.
  if (metric === "mtm" && hasRepeats(game.puzzle.start)) {
    const letters = replay(game.puzzle.start, moves).map(({ board, move }) =>
      blankLetter(board, move),
    );
    copy(letters.join(" "), `${copied}, as the ways that the blank goes.`);
  } else {
    // A push of several tiles has commas of its own.
    copy(movements(model, moves).join(metric === "mtm" ? "; " : ", "), `${copied}.`);
  }
}

/** @param {Model} model */
export function copyLink(model) {
  const link = linkTo(model);
  if (link) copy(new URL(link, location.href).href, "Copied the link to this puzzle.");
}

/** @param {Model} model @param {number[]} moves From the start. */
function movements({ current }, moves) {
  if (!current) return [];
  return replay(current.puzzle.start, moves).map(({ board, move }) => movement(board, move));
}

/** A browser may refuse, as all do where a page comes over plain HTTP. @param {string} text @param {string} success */
async function copy(text, success) {
  try {
    await navigator.clipboard.writeText(text);
    report(success);
  } catch {
    report("The browser does not let this page copy. Copy the text from here:", text);
  }
}

/** @param {string} notice @param {string} [text] What the user has to copy by hand. */
function report(notice, text) {
  write("notice", notice);
  const field = find("#uncopied", HTMLTextAreaElement);
  field.hidden = !text;
  field.value = text ?? "";
  if (!text) return;
  field.focus();
  field.select();
}
