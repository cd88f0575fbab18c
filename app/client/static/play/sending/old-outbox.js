/** Reads what the page of release 1.0 left unsent: one request, and gestures that were never matched to moves. */

import { randomKey } from "../../api/post-once.js";
import { recall, remember } from "../../base/options.js";
import { DRAW } from "../../moves/notation.js";
import { moveInWords, pileName } from "../../moves/words.js";
import { cardName } from "../../rules/cards.js";
import { StepStorage } from "./storage.js";

/** @import { Game, Move } from "../../api/types.js" */
/** @import { PositionId } from "./steps.js" */

/** @typedef {{kind: string, from: string, card: string | null}} Gesture */

/**
 * Stores the request's moves, and the draws right behind them, as steps.
 * @param {Game} game
 * @returns {{words: string}[]} The other gestures, whose meaning can't be known.
 */
export function convertOldOutbox(game) {
  /** @type {{parcel: {version: number, actions: Gesture[], moves?: Move[]}, waiting: Gesture[]} | null} */
  const old = recall(`outbox.${game.id}`);
  if (!old) return [];
  const { parcel, waiting } = old;
  const { version, actions, moves = [] } = parcel;
  const unanswered = version === game.version;
  while (moves.length > 0 && waiting[0]?.kind === "draw") {
    waiting.shift();
    moves.push(DRAW);
  }
  /** @type {PositionId} */
  let at = version;
  const steps = moves.map((move) => {
    const from = at;
    at = randomKey();
    return {
      from,
      to: at,
      move,
      words: moveInWords(move, unanswered && from === version ? game.board : undefined),
    };
  });
  new StepStorage(game.id).save({ version, steps });
  remember(`outbox.${game.id}`, null);
  return [...(unanswered && moves.length === 0 ? actions : []), ...waiting].map(inWords);
}

/** @param {Gesture} gesture */
function inWords({ kind, from, card }) {
  if (kind === "play") return { words: `${cardName(card)} from ${pileName(from)}` };
  return { words: kind === "draw" ? moveInWords(DRAW) : kind[0].toUpperCase() + kind.slice(1) };
}
