/** Reads the steps that the pages of releases 1.0 and 1.1 left unsent. They name no player and have no times. */

import { DRAW } from "../moves/notation.js";

/** @import { Move } from "../api/types.js" */
/** @import { Step } from "./copy.js" */

/**
 * Release 1.1's. A position is named by its version, or by a random text if its move wasn't stored.
 * @typedef {{version: number, steps: {to: number | string, move?: Move}[]}} Unsent
 */

/**
 * Release 1.0's: one request, and gestures that were never matched to moves.
 * @typedef {{parcel: {version: number, moves?: Move[]}, waiting: {kind: string}[]}} Outbox
 */

/**
 * @param {Unsent | Outbox} left
 * @returns {{version: number, steps: Step[]}} The steps, and the version that they follow.
 */
export function readOldSteps(left) {
  const { version, steps } = "parcel" in left ? asUnsent(left) : left;
  const versionOf = (/** @type {number | string} */ name) =>
    typeof name === "number" ? name : version + 1 + steps.findIndex(({ to }) => to === name);
  return {
    version,
    steps: steps.map(({ move, to }) =>
      move ? { type: "moved", data: { move } } : { type: "rewound", data: { to: versionOf(to) } },
    ),
  };
}

/**
 * The request's moves, and the draws right behind them. What the other gestures meant can't be known.
 * @param {Outbox} outbox
 * @returns {Unsent}
 */
function asUnsent({ parcel: { version, moves = [] }, waiting }) {
  const draws = moves.length > 0 ? [...waiting, { kind: "" }].findIndex(({ kind }) => kind !== "draw") : 0;
  return { version, steps: [...moves, ...Array(draws).fill(DRAW)].map((move) => ({ move, to: "" })) };
}
