// What the line under the large board says during a game.

/** @import { Game } from "./game.js" */
/** @import { Model } from "./model.js" */
import { blankOf, direction } from "./puzzle.js";
import { counted, instruction, sentence } from "./words.js";

/** While the player steps through moves, it names the last one as well as the next. @param {Model} model @param {Game} game */
export function advice(model, game) {
  const { played } = game.line;
  if (model.mode === "hand" || played === 0) return outlook(model, game);
  return `Move ${played}: ${moveOfLine(game, played)}. ${outlook(model, game)}`;
}

/** For screen readers. @param {Game} game */
export function lastMove(game) {
  const { positions, played, here } = game.line;
  if (!played) return "At the start.";
  const [{ board }, move] = [positions[played - 1], blankOf(here.board)];
  const moved = `${board.cells[move]} went ${direction(board, move)}.`;
  if (!game.ahead()) return moved;
  const { upper, isProved } = game.left();
  return `${moved} ${isProved ? "" : "At most "}${counted(upper, "move")} to go.`;
}

/** @param {Game} game @param {number} number From 1. */
function moveOfLine({ line: { positions } }, number) {
  return instruction(positions[number - 1].board, blankOf(positions[number].board));
}

/** @param {Model} model @param {Game} game */
function outlook({ current, failure, isHinting, isHiding, mode }, game) {
  if (game.isSolved) return ending(game);
  if (game.isAtAim) return phaseEnding(game);
  const ahead = current?.ahead();
  if (ahead === undefined)
    return failure ? `${sentence(failure.reason)} You can play on.` : "Thinking…";
  if (ahead === null) return "You can slide, but never reach the goal.";
  const best = instruction(game.board, ahead[0]);
  if (isHinting) {
    if (!game.left().isProved) return `Try: ${best} (not proved best).`;
    return mode === "hand" || game.line.played === 0 ? sentence(best) : `Best: ${best}.`;
  }
  if (mode === "hand" || isHiding) {
    const { phase } = game.aim;
    if (!phase) return "Tap or drag a tile, or use the arrow keys.";
    return `Now solve ${phase.row ? `row ${phase.row}` : "the last two rows"}. Tap or drag a tile.`;
  }
  // A step forward redoes the player's own move, which may be a poor one.
  const canRedo = mode === "stepping" && game.line.canRedo;
  return canRedo ? `Redo: ${moveOfLine(game, game.line.played + 1)}.` : `Next: ${best}.`;
}

/** @param {Game} game */
function phaseEnding(game) {
  const { from, phase } = game.aim;
  const praise = game.wasted() === 0 ? ": the fewest possible" : "";
  const score = game.line.isAssisted(from)
    ? ""
    : ` in ${counted(game.line.played - from, "move")}${praise}`;
  return `Row ${phase?.row} is done${score}. Go on to the next row.`;
}

/** @param {Game} game */
function ending(game) {
  const [{ played }, { solution }] = [game.line, game];
  if (played === 0) return "The start is the goal already.";
  if (game.line.isAssisted()) return "That is the goal. Now try it without help.";
  const moves = counted(played, "move");
  if (played === solution?.lower) return `Solved in ${moves}: the fewest possible.`;
  const isBeatable = played > (solution?.moves?.length ?? Infinity);
  return `Solved in ${moves}.${isBeatable ? " Try for fewer?" : ""}`;
}
