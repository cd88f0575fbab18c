/** Reading the notation of moves and piles. */

/** @import { Board, Move, Pile } from "../api/types.js" */

/** @typedef {{from: string, to: string, size: number}} Transfer */

export const DRAW = "s";

/**
 * The draw reads as a transfer from the stock to the waste.
 * @param {Move} move
 * @returns {Transfer}
 */
export function parseMove(move) {
  const [from, to = "w", size = "1"] = move.split(/[-x]/);
  return { from, to, size: Number(size) };
}

/** @param {Transfer} transfer */
export function writeMove({ from, to, size }) {
  return size === 1 ? `${from}-${to}` : `${from}-${to}x${size}`;
}

/**
 * Every pile by its name: s, w, r, f1…, t1…
 * @param {Board} board
 * @returns {Record<string, Pile>}
 */
export function pilesOf(board) {
  return Object.fromEntries([
    ["s", board.stock],
    ["w", board.waste],
    ["r", board.reserve],
    ...board.foundations.map((pile, index) => [`f${index + 1}`, pile]),
    ...board.tableau.map((pile, index) => [`t${index + 1}`, pile]),
  ]);
}

/**
 * The deepest of the top `size` cards of a pile, if it shows.
 * @param {Board} board
 * @param {string} pile
 * @param {number} size
 */
export function cardAt(board, pile, size = 1) {
  return pilesOf(board)[pile]?.cards.at(-size) ?? null;
}

/**
 * @param {Board} one
 * @param {Board | null} other
 */
export function isSameBoard(one, other) {
  const inShort = (/** @type {Board} */ board) =>
    Object.values(pilesOf(board)).map(({ size, cards }) => `${size} ${cards}`);
  return one.base_rank === other?.base_rank && String(inShort(one)) === String(inShort(other));
}

/** @param {Board} board */
export function cardsHome(board) {
  return board.foundations.reduce((sum, pile) => sum + pile.size, 0);
}
