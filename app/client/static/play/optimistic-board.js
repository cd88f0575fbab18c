/** The board after a legal move, ahead of the server's answer. A card that the move turns up stays face down. */

import { DRAW, parseMove, pilesOf } from "../moves/notation.js";

/** @import { Board, Move, Pile } from "../api/types.js" */

/**
 * @param {Board} board
 * @param {Move} move
 * @param {number} draw How many cards the variant draws.
 * @returns {Board}
 */
export function optimisticBoard(board, move, draw) {
  if (move === DRAW) return afterDraw(board, draw);
  const after = structuredClone(board);
  const { from, to, size } = parseMove(move);
  const { [from]: source, [to]: target, r: reserve } = pilesOf(after);
  carry(source, target, size);
  if (from[0] === "t" && source.size === 0 && reserve.size > 0) carry(reserve, source, 1);
  return after;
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
 * @param {Pile} source
 * @param {Pile} target
 * @param {number} size
 */
function carry(source, target, size) {
  target.cards.push(...source.cards.splice(-size));
  target.size += size;
  source.size -= size;
}
