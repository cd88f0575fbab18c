/** Turns what the player does into a step, there and then. What can't be settled at once does nothing. */

import { randomKey } from "../api/post-once.js";
import { DRAW, cardAt, cardsHome, writeMove } from "../moves/notation.js";
import { moveInWords } from "../moves/words.js";
import { isSurelyIllegal, landing, legalMoves } from "./legal-moves.js";

/** @import { Move } from "../api/types.js" */
/** @import { Run } from "./legal-moves.js" */
/** @import { Present } from "./present.js" */
/** @import { PositionId, Step } from "./sending/steps.js" */

/**
 * A play without `to` goes to its best place.
 * @typedef {{kind: "play", to?: string} & Run} Play
 */

/** @typedef {Play | {kind: "draw" | "undo" | "redo"} | {kind: "jump", to: number}} Action */

/** @typedef {"illegal" | "unknown"} Refusal It is "unknown" until the server has said more. */

/**
 * Null where there is plainly nothing to do, such as an undo at the deal.
 * @param {Action} action
 * @param {Present} present
 * @returns {Step | Refusal | null}
 */
export function stepFor(action, present) {
  const { board, sure, depth, parent, next, told } = present;
  if (!sure) return "unknown";
  if (cardsHome(board) === 13 * board.foundations.length) return null;
  switch (action.kind) {
    case "draw":
      return legalMoves(present).includes(DRAW) ? moveStep(present, DRAW) : null;
    case "play":
      return playStep(present, action);
    case "undo":
      return depth > 0 ? rewindStep(present, parent, "Undo") : null;
    case "redo":
      return next || (told?.board === board && told.can_redo) ? rewindStep(present, next, "Redo") : null;
    case "jump":
      return action.to === present.id
        ? null
        : rewindStep(present, action.to, "Play from an earlier position");
  }
}

/**
 * @param {Present} present
 * @param {Play} play
 * @returns {Step | Refusal}
 */
function playStep(present, play) {
  if (!play.card || play.card !== cardAt(present.board, play.from, play.size)) return "unknown";
  const to = landing(present, play, play.to);
  if (to) return moveStep(present, writeMove({ ...play, to }));
  return isSurelyIllegal(present, play, play.to) ? "illegal" : "unknown";
}

/**
 * @param {Present} present
 * @param {Move} move
 * @returns {Step}
 */
function moveStep({ id, board }, move) {
  return { from: id, to: randomKey(), move, words: moveInWords(move, board) };
}

/**
 * @param {Present} present
 * @param {PositionId | undefined} to
 * @param {string} words
 * @returns {Step | Refusal}
 */
function rewindStep({ id, find }, to, words) {
  const target = find(to);
  return target ? { from: id, to: target.id, board: target.board, words } : "unknown";
}
