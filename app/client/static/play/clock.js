/** The time that a game has taken: by the wall clock if it is ranked, and otherwise the time spent playing. */

import { serverNow } from "../api/api.js";
import { dealOf } from "../rounds/deal-of.js";

/** @import { Game } from "../api/types.js" */

/** The server counts no pause as longer than this in `played_ms`. */
const LONGEST_PAUSE_MS = 120_000;

/**
 * Up to its last event.
 * @param {Game} game
 */
export function timeTaken(game) {
  return game.ranked ? game.elapsed_ms : game.played_ms;
}

/**
 * What `timeTaken` would be after a move made now.
 * @param {Game} game
 * @param {number} now In milliseconds since 1970.
 */
export function runningTime(game, now) {
  if (game.status !== "playing") return timeTaken(game);
  const pause = Math.max(0, now - Date.parse(game.dealt_at) - game.elapsed_ms);
  if (game.ranked) return game.elapsed_ms + pause;
  return game.moves === 0 ? 0 : game.played_ms + Math.min(pause, LONGEST_PAUSE_MS);
}

/**
 * What a ranked game has left until its round closes, or had left when it ended. Any other game has for ever.
 * @param {Game} game
 */
export function timeToClose(game) {
  if (!game.ranked) return Infinity;
  return dealOf(game).close - Date.parse(game.dealt_at) - runningTime(game, serverNow());
}
