/** Every move that the reducer would accept, the likeliest first. */

import { DRAW, writeMove } from "../moves/notation.js";
import { foundationTakes, tableauTakes } from "./building.js";
import { indexOf, isWon, pileAt } from "./layout.js";

/** @import { Move } from "../api/types.js" */
/** @import { Transfer } from "../moves/notation.js" */
/** @import { Layout } from "./layout.js" */

/** What a move does, in the order that a player would try. It depends on no hidden card. */
const KINDS = /** @type {const} */ ([
  "to foundation",
  "from reserve",
  "clears pile",
  "from waste",
  "fills space",
  "draws",
  "splits run",
  "from foundation",
  "shifts space",
]);

/**
 * In stored form. A won layout has none.
 * @param {Layout} layout
 * @returns {Move[]}
 */
export function legalMoves(layout) {
  if (isWon(layout)) return [];
  const moves = transfers(layout).map((transfer) => ({
    order: KINDS.indexOf(kindOf(layout, transfer)),
    size: transfer.size,
    text: writeMove(transfer),
  }));
  if (layout.talon.length > 0) moves.push({ order: KINDS.indexOf("draws"), size: 0, text: DRAW });
  return moves.sort((one, other) => one.order - other.order || other.size - one.size).map(({ text }) => text);
}

/**
 * Every legal move but the draw.
 * @param {Layout} layout
 * @returns {Transfer[]}
 */
function transfers(layout) {
  const named = (/** @type {string} */ kind, /** @type {unknown[]} */ piles) =>
    piles.map((_, index) => `${kind}${index + 1}`);
  const [tableau, foundations] = [named("t", layout.tableau), named("f", layout.foundations)];
  const found = [];
  for (const from of ["r", ...tableau, "w", ...foundations]) {
    const pile = pileAt(layout, from);
    const movable = from[0] === "t" ? pile.slice(layout.faceDown[indexOf(from)]) : pile.slice(-1);
    for (let size = 1; size <= movable.length; size++) {
      const card = movable[movable.length - size];
      for (const to of size === 1 && from[0] !== "f" ? foundations : [])
        if (foundationTakes(layout, pileAt(layout, to), card)) found.push({ from, to, size });
      for (const to of tableau)
        if (to !== from && tableauTakes(layout, pileAt(layout, to), card)) found.push({ from, to, size });
    }
  }
  return found;
}

/**
 * @param {Layout} layout
 * @param {Transfer} transfer
 * @returns {typeof KINDS[number]}
 */
function kindOf(layout, { from, to, size }) {
  if (to[0] === "f") return "to foundation";
  const ontoCard = pileAt(layout, to).length > 0;
  if (from === "r") return "from reserve";
  if (from === "w") return ontoCard ? "from waste" : "fills space";
  if (from[0] === "f") return ontoCard ? "from foundation" : "shifts space";
  const faceDown = layout.faceDown[indexOf(from)];
  if (size < pileAt(layout, from).length - faceDown) return ontoCard ? "splits run" : "shifts space";
  return ontoCard || faceDown > 0 ? "clears pile" : "shifts space";
}
