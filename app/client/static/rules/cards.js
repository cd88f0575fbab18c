/** Cards. A card is its rank and its suit as text: "TD" is the ten of diamonds. */

/** @import { Card } from "../api/types.js" */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/**
 * Stands for a card whose face isn't known. It fits nowhere, and nothing fits on it.
 * @param {number} place In the pack, from 0.
 * @returns {Card}
 */
export function unknownCard(place) {
  return `?${place}`;
}

/** @param {Card} card */
export function isKnown(card) {
  return card[0] !== "?";
}

/** @param {Card} card */
export function isRed(card) {
  return "DH".includes(card[1]);
}

/**
 * The next rank up, King wrapping to Ace.
 * @param {string} rank
 */
export function rankAbove(rank) {
  return RANKS[(RANKS.indexOf(rank) + 1) % 13];
}

/** @param {string} rank */
export function rankBelow(rank) {
  return RANKS[(RANKS.indexOf(rank) + 12) % 13];
}

/** @param {string} rank */
export function rankName(rank) {
  return RANK_NAMES[rank] ?? rank;
}

/** @param {Card | null} card */
export function cardName(card) {
  return card ? `${rankName(card[0])} of ${SUIT_NAMES[card[1]]}` : "a card";
}

/**
 * The rank with its article: "a Jack", "an 8".
 * @param {string} rank
 */
export function anyOf(rank) {
  return `${"A8".includes(rank) ? "an" : "a"} ${rankName(rank)}`;
}
