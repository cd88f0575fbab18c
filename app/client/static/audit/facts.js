/** An audit's evidence in words. A fact that is unusual gets a sentence for the top of the page. */

import { count } from "../moves/words.js";

/** @import { Evidence, RankedWin } from "./types.js" */

/**
 * @typedef {object} Fact
 * @property {string} name
 * @property {string} says
 * @property {string} [meaning]
 * @property {string | false} [unusual] The fact in short, if it stands out.
 */

/** `docs/audits.md` gives the method behind these. */
const MANY_PEEKED = 1 / 3;
const NEAR_PAR = 1.15;
const NEAR_PAR_IF_SCOUTABLE = 1.25;
const MOST_COUNTED = 100;
const NEW = "under an hour";

/**
 * @param {Evidence} evidence
 * @returns {Fact[]}
 */
export function factsOf(evidence) {
  const { moves, ranked_win: win } = evidence;
  if (!win) return [peeking(evidence)];
  // Newcomers and abandoned games are common, so they stand out only beside a short win.
  const scoutable = win.player_age === NEW && win.earlier_looks > 0;
  const short = moves <= win.par * (scoutable ? NEAR_PAR_IF_SCOUTABLE : NEAR_PAR);
  return [peeking(evidence), lengthOf(moves, win, short), earlierLooks(win, short), age(win, short)];
}

/**
 * @param {Evidence} evidence
 * @returns {Fact}
 */
function peeking({ moves_taken_back: takenBack, cards_peeked: peeked, cards_hidden: hidden }) {
  const name = "peeking";
  if (takenBack === 0) return { name, says: "No move was taken back" };
  if (peeked === 0) return { name, says: `${count(takenBack, "move")} taken back, with no new card seen` };
  return {
    name,
    says: `${peeked} of the ${hidden} hidden cards were first seen on moves that were taken back`,
    meaning: `${count(takenBack, "move")} taken back in all: one undo can jump back over many. A card that
      is turned up and then hidden again lets a player plan for it.`,
    unusual:
      peeked >= hidden * MANY_PEEKED &&
      `The player saw ${peeked} of the ${hidden} hidden cards, then took those moves back.`,
  };
}

/**
 * @param {number} moves
 * @param {RankedWin} win
 * @param {boolean} short
 * @returns {Fact}
 */
function lengthOf(moves, { par, coach }, short) {
  const over = moves - par;
  const against = over ? `${Math.abs(over).toLocaleString("en")} ${over > 0 ? "over" : "under"} par` : "par";
  const near = over > 0 ? `within ${Math.ceil((100 * over) / par)}% of` : "no more than";
  const beatsCoach = coach?.won && moves < coach.moves ? ", and fewer than the coach's without peeking" : "";
  return {
    name: "length",
    says: `Won in ${count(moves, "move")}, which is ${against}`,
    meaning: `Par is set by a program that sees every hidden card. The coach is a program that sees only
      what a player sees.`,
    unusual: short && `Its moves are ${near} those of a program that sees every card${beatsCoach}.`,
  };
}

/**
 * @param {RankedWin} win
 * @param {boolean} short
 * @returns {Fact}
 */
function earlierLooks({ earlier_looks: looks }, short) {
  const attempts = looks >= MOST_COUNTED ? `${looks} or more other attempts` : count(looks, "other attempt");
  const who = looks ? attempts : "No other attempt";
  const says = `${who} had seen most of the deal and stopped before this one began`;
  return {
    name: "earlier_looks",
    says,
    meaning: looks
      ? `Someone could look through a deal under one identity and win it under another. But many players
        simply give up, and nothing links these attempts to this player.`
      : "",
    unusual: short && looks > 0 && `${says}.`,
  };
}

/**
 * @param {RankedWin} win
 * @param {boolean} short
 * @returns {Fact}
 */
function age({ player_age: around }, short) {
  const says = `The player had been here ${around} when the game began`;
  const isNew = around === NEW;
  return {
    name: "player_age",
    says,
    meaning: isNew ? "There is no sign-up, so a new browser is a new player, whoever uses it." : "",
    unusual: short && isNew && `${says}.`,
  };
}
