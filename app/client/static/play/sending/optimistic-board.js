/**
 * The board as it will probably look once the server has answered, so that cards move at once. It is only a
 * picture: it judges nothing, can't name a hidden card, and gives way to the server's board.
 */

import { cardAt, pilesOf } from "../../moves/notation.js";
import { VARIANTS } from "../../base/variants.js";
import { landing } from "./actions.js";

/** @import { Board, Game } from "../../api/types.js" */
/** @import { Frames } from "../../history/frames.js" */
/** @import { History, Position } from "../../history/history.js" */
/** @import { Action, Play } from "./actions.js" */

/**
 * @param {Game} game
 * @param {Action[]} pending
 * @param {History} history
 * @param {Frames} frames
 */
export function optimisticBoard(game, pending, history, frames) {
  let { board } = game;
  /** @type {Position | undefined} */
  let position = history.positionAt(game.version);
  /** @type {{board: Board, position?: Position}[]} */
  const earlier = [];
  for (const action of pending) {
    if (action.kind === "draw" || action.kind === "play") {
      const next = action.kind === "play" ? afterPlay(game, board, action) : afterDraw(board, VARIANTS[game.variant].draw);
      if (next === board) continue;
      earlier.push({ board, position });
      [board, position] = [next, undefined];
    } else if (action.kind === "undo" && !action.to && earlier.length > 0) {
      [{ board, position }] = earlier.splice(-1);
    } else if (action.kind === "undo" || action.kind === "redo") {
      if (action.kind !== "undo") position = position && (history.redoFrom(position) ?? position);
      else position = action.to ? history.positionAt(action.to) : (position?.parent ?? position);
      const known = position && frames.known(position.version);
      if (!known) break;
      board = known;
    }
  }
  return board;
}

/**
 * @param {Board} board
 * @param {number} draw
 * @returns {Board}
 */
function afterDraw(board, draw) {
  const { stock, waste } = board;
  if (stock.size === 0) return { ...board, stock: { size: waste.size, cards: [] }, waste: stock };
  const drawn = Array(Math.min(draw, stock.size)).fill(null);
  return {
    ...board,
    stock: { size: stock.size - drawn.length, cards: [] },
    waste: { size: waste.size + drawn.length, cards: [...waste.cards, ...drawn].slice(-3) },
  };
}

/**
 * @param {Game} game
 * @param {Board} board Foreseen so far.
 * @param {Play} play
 */
function afterPlay(game, board, play) {
  if (!play.card || play.card !== cardAt(board, play.from, play.size)) return board;
  const [told, now] = [pilesOf(game.board), pilesOf(board)];
  const untouched = (/** @type {string} */ name) => String(told[name]?.cards) === String(now[name]?.cards);
  // The legal moves still speak for the piles that no earlier action has touched.
  const legal = untouched(play.from) ? landing(game.legal_moves, play) : undefined;
  const to = legal && untouched(legal) ? legal : board === game.board ? undefined : play.to;
  if (!to || !(to in now)) return board;

  const after = structuredClone(board);
  const { [play.from]: source, [to]: target } = pilesOf(after);
  target.cards.push(...source.cards.splice(-play.size));
  target.size += play.size;
  source.size -= play.size;
  return after;
}
