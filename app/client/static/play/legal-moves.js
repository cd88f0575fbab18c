/**
 * Which moves are surely legal on the board that is shown. The server lists them for each stored position, and
 * a move on its list stays legal for as long as the card that moves and the card that takes it are the same.
 */

import { DRAW, cardAt, parseMove, pilesOf } from "../moves/notation.js";

/** @import { Card, Move } from "../api/types.js" */
/** @import { Position } from "./present.js" */

/**
 * The top `size` cards of a pile, of which `card` is the deepest.
 * @typedef {{from: string, size: number, card: Card | null}} Run
 */

/**
 * The likeliest first.
 * @param {Position} position
 * @returns {Move[]}
 */
export function legalMoves(position) {
  const { board, told } = position;
  const listed = (told?.legal_moves ?? []).filter((move) => {
    const { from, to, size } = parseMove(move);
    return move === DRAW || (isAsTold(position, from, size) && isAsTold(position, to));
  });
  const transfers = listed.filter((move) => move !== DRAW);
  if (board.stock.size + board.waste.size === 0) return transfers;
  return listed.includes(DRAW) ? listed : [...transfers, DRAW];
}

/**
 * Where a run may go, the best place first.
 * @param {Position} position
 * @param {Run} run
 */
export function targetsOf(position, { from, size }) {
  return legalMoves(position)
    .map(parseMove)
    .filter((move) => move.from === from && move.size === size)
    .map((move) => move.to);
}

/**
 * Where a run lands, if that is known. Aiming at one foundation is aiming at all of them.
 * @param {Position} position
 * @param {Run} run
 * @param {string} [aim] Without it, the best place.
 */
export function landing(position, run, aim) {
  const targets = targetsOf(position, run);
  const foundation = targets.find((target) => target[0] === "f");
  if (aim) return targets.includes(aim) ? aim : aim[0] === "f" ? foundation : undefined;
  // A card that may well follow one just sent home must not be sent to the tableau instead.
  const mayGoHome = changedPiles(position).some(
    (pile) => pile[0] === "f" && run.size === 1 && cardAt(position.board, pile)?.[1] === run.card?.[1],
  );
  return foundation ?? (mayGoHome ? undefined : targets.at(0));
}

/**
 * Whether the server's list settles that a run without a landing can't go there.
 * @param {Position} position
 * @param {Run} run
 * @param {string} [aim]
 */
export function isSurelyIllegal(position, { from, size }, aim) {
  const matters = (/** @type {string} */ pile) => (aim ? pile === aim || pile[0] + aim[0] === "ff" : true);
  return isAsTold(position, from, size) && !changedPiles(position).some(matters);
}

/**
 * The tableau piles and foundations whose top card the server hasn't judged.
 * @param {Position} position
 */
function changedPiles(position) {
  return Object.keys(pilesOf(position.board)).filter(
    (pile) => "tf".includes(pile[0]) && !isAsTold(position, pile),
  );
}

/**
 * Whether the card at a depth of a pile, or the lack of one, is what the server's list went by.
 * @param {Position} position
 * @param {string} pile
 * @param {number} size
 */
function isAsTold({ board, told }, pile, size = 1) {
  if (!told) return false;
  const card = cardAt(board, pile, size);
  if (card) return card === cardAt(told.board, pile, size);
  return pilesOf(board)[pile].size === 0 && pilesOf(told.board)[pile].size === 0;
}
