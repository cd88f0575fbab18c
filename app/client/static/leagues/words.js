/** Leagues and their rounds, in words. */

import { serverNow } from "../api/api.js";
import { element } from "../base/elements.js";
import { variantName } from "../base/variants.js";
import { count } from "../moves/words.js";

/** @import { League, Place, Round, Terms } from "./types.js" */

/**
 * @param {string} league Its id.
 * @param {number} number
 */
export function roundPage(league, number) {
  return `/leagues/${league}/rounds/${number}`;
}

/** @param {League} league */
export function organises({ seats, your_seat: own }) {
  return seats.some((seat) => seat.id === own && seat.organiser);
}

/** @param {League} league */
export function leagueInWords(league) {
  return count(league.seats.length, "member") + (organises(league) ? " · You are an organiser" : "");
}

/**
 * Only the server says that a round has closed, by giving its seed.
 * @param {Round} round
 */
export function phaseOf({ seed, opens_at: opening }) {
  if (seed !== null) return "closed";
  return serverNow() < Date.parse(opening) ? "coming" : "open";
}

/**
 * When a round that hasn't closed changes phase.
 * @param {Round} round
 */
export function nextDeadline(round) {
  return Date.parse(phaseOf(round) === "coming" ? round.opens_at : round.closes_at);
}

/** @param {Terms} terms */
export function gameInWords({ variant, undo }) {
  return variantName(variant) + (undo ? "" : ", no undo");
}

/** @param {Place & {void?: boolean}} place */
export function marksOf(place) {
  return [
    ...(place.removed ? [element("span", { class: "badge muted" }, "Removed")] : []),
    ...(place.void ? [element("span", { class: "badge bad" }, "Void")] : []),
  ];
}
