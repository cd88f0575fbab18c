/** Cards, piles, moves and games in a player's words. */

import { cardName, rankName } from "../rules/cards.js";
import { DRAW, cardAt, parseMove, pilesOf } from "./notation.js";

/** @import { Board, Move } from "../api/types.js" */

/** @type {Record<string, string>} */
const PILES = { s: "the stock", w: "the waste", r: "the reserve", t: "pile ", f: "foundation " };

/** @param {string} pile "w", "t3", "f12" */
export function pileName(pile) {
  return PILES[pile[0]] + pile.slice(1);
}

/**
 * "1 card", "1,204 moves"
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * "4:07", "1:04:07", "3d 4h"
 * @param {number} milliseconds
 */
export function duration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const hours = Math.floor(seconds / 3600);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return clock.replace(/^(00:)?0?/, "");
}

/**
 * "9 of clubs and 2 more from pile 1 to pile 4". Without the board it can't name the card.
 * @param {Move} move
 * @param {Board} [before]
 */
export function moveInWords(move, before) {
  if (move === DRAW) return before?.stock.size === 0 ? "Turn the waste over" : "Draw from the stock";
  const { from, to, size } = parseMove(move);
  const card = before && cardAt(before, from, size);
  const cards = card ? cardName(card) + (size > 1 ? ` and ${size - 1} more` : "") : count(size, "card");
  return `${cards} from ${pileName(from)} to ${pileName(to)}`;
}

/**
 * All that a pile shows, for a screen reader.
 * @param {string} name
 * @param {Board} board
 */
export function pileInWords(name, board) {
  const { size, cards } = pilesOf(board)[name];
  const title = capital(pileName(name).replace("the ", ""));
  if (size === 0)
    return `${title}: empty${name[0] === "f" ? `, base rank ${rankName(board.base_rank)}` : ""}`;
  if (cards.length === 0) return `${title}: ${count(size, "card")}`;
  const showing = cards.map(cardName).reverse().join(", on ");
  if (name[0] !== "t") return `${title}: ${showing}; ${count(size, "card")}`;
  return `${title}: ${showing}${size > cards.length ? `, on ${size - cards.length} face down` : ""}`;
}

/** @param {string} text */
function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
