/** A step is a move, undo, redo or jump that the table has shown as done, and that the server has yet to store. */

import { DRAW } from "../../moves/notation.js";

/** @import { Board, GameEvent, Move } from "../../api/types.js" */
/** @import { History } from "../../history/history.js" */

/** @typedef {number | string} PositionId Its version, or a random name until its move is stored. */

/**
 * @typedef {object} Step
 * @property {PositionId} from The position that it was made on.
 * @property {PositionId} to The position that it led to.
 * @property {string} words What to call it if it has to be dropped.
 * @property {Move} [move] Without one, it is a rewind.
 * @property {Board} [board] What a rewind showed.
 */

/** The server counts no batch of this size against a limit. */
const LARGEST_BATCH = 10;

/**
 * The steps that go in the next request. On a secret deal only draws may follow a request's first move.
 * @param {Step[]} steps
 */
export function nextBatch(steps) {
  let size = 1;
  while (steps[0].move && steps[size]?.move === DRAW && size < LARGEST_BATCH) size++;
  return steps.slice(0, size);
}

/**
 * The steps that are left once the first is stored, with its position under its lasting name.
 * @param {Step[]} steps
 * @param {number} version Of the first step's event.
 * @returns {Step[]}
 */
export function afterFirst([first, ...rest], version) {
  const renamed = (/** @type {PositionId} */ id) => (first.move && id === first.to ? version : id);
  return rest.map((step) => ({ ...step, from: renamed(step.from), to: renamed(step.to) }));
}

/**
 * The event that a step is stored as.
 * @param {Step} step
 * @param {number} version
 * @returns {GameEvent}
 */
export function eventOf({ move, to }, version) {
  if (move) return { version, type: "moved", data: { move } };
  return { version, type: "rewound", data: { to: Number(to) } };
}

/**
 * Whether the game, at a version, stood where a step was made.
 * @param {Step} step
 * @param {History} history
 * @param {number} version
 */
export function fitsAt(step, history, version) {
  return history.positionAt(version) === history.positionAt(Number(step.from));
}

/**
 * Whether the event of a version does just what a step did, whichever tab sent it.
 * @param {Step} step
 * @param {History} history
 * @param {number} version
 */
export function isStoredAt(step, history, version) {
  const { type, data } = history.events[version - 1];
  if (!fitsAt(step, history, version - 1)) return false;
  if (step.move) return data.move === step.move;
  return type === "rewound" && history.positionAt(version) === history.positionAt(Number(step.to));
}
