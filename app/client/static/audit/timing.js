/** How long each move of a record took, and where its rewinds fell. */

import { duration } from "../moves/words.js";

/** @import { GameRecord } from "./types.js" */

/** @typedef {{ms: number, rewinds: number}} Timed A move, with the rewinds between it and the next. */

/**
 * Neighbouring moves taken together, so that a long game reads like a short one.
 * @typedef {object} Stretch
 * @property {number} first The number of its first move, from 1.
 * @property {number} last
 * @property {number} typical The median time.
 * @property {number} slowest
 * @property {number} rewinds
 */

/** @param {GameRecord["events"]} events */
export function timeMoves(events) {
  /** @type {Timed[]} */
  const moves = [];
  events.forEach(({ type, at }, index) => {
    // A tampered clock can run backwards.
    if (type === "moved")
      moves.push({ ms: Math.max(0, Number(at) - Number(events[index - 1]?.at)) || 0, rewinds: 0 });
    if (type === "rewound" && moves.length > 0) moves[moves.length - 1].rewinds++;
  });
  return moves;
}

/**
 * @param {Timed[]} moves
 * @param {number} most How many stretches there may be.
 * @returns {Stretch[]}
 */
export function inStretches(moves, most) {
  const size = Math.ceil(moves.length / most);
  return Array.from({ length: Math.ceil(moves.length / size) }, (_, index) => {
    const taken = moves.slice(index * size, (index + 1) * size);
    const times = taken.map(({ ms }) => ms).sort((a, b) => a - b);
    return {
      first: index * size + 1,
      last: index * size + taken.length,
      typical: times[times.length >> 1],
      slowest: times[times.length - 1],
      rewinds: taken.reduce((sum, { rewinds }) => sum + rewinds, 0),
    };
  });
}

/**
 * "40 ms", "1.2 s", "2 min 5 s", "1:04:07"
 * @param {number} ms
 */
export function pauseInWords(ms) {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 60_000) return `${Math.floor(ms / 100) / 10} s`;
  return ms < 3_600_000 ? `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s` : duration(ms);
}

/** @param {{first: number, last: number}} stretch */
export function rangeInWords({ first, last }) {
  return [...new Set([first, last])].map((move) => move.toLocaleString("en")).join(" to ");
}
