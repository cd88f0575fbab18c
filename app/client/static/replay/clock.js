/** The player's clock through a game: the wall clock if it is ranked, and otherwise the time played. */

/** @import { Viewer } from "./viewer.js" */

/** As the server counts `played_ms`. */
const LONGEST_GAP_MS = 120_000;
/**
 * The time played at each version so far, from version 1.
 * @type {number[]}
 */
const played = [0];
let started = false;

/**
 * In milliseconds.
 * @param {Viewer} viewer
 * @param {number} version
 */
export function clockAt({ game, history: { events } }, version) {
  const at = (/** @type {number} */ index) => events[index].at ?? 0;
  if (game.ranked) return at(version - 1) - at(0);
  for (let index = played.length; index < version; index++) {
    played.push(played[index - 1] + (started ? Math.min(at(index) - at(index - 1), LONGEST_GAP_MS) : 0));
    started ||= events[index].type === "moved";
  }
  return played[version - 1];
}
