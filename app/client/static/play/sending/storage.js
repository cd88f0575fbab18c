/**
 * Keeps unsent steps in local storage, under a key for each outbox, so that tabs never overwrite each other.
 * A page takes on whatever it finds there. If their tab is still open, both send them, and they are stored once.
 */

import { randomKey } from "../../api/post-once.js";
import { recall, remember } from "../../base/options.js";

/** @import { Step } from "./steps.js" */

/** @typedef {{version: number, steps: Step[]}} Unsent */

export class StepStorage {
  #key;
  #leftovers;

  /** @param {string} game */
  constructor(game) {
    const length = (/** @type {string} */ key) => recall(key)?.steps.length ?? 0;
    this.#key = `unsent.${game}.${randomKey()}`;
    // Where two lines clash the first one wins, so the longest goes first.
    this.#leftovers = keysFrom(`unsent.${game}.`).sort((one, other) => length(other) - length(one));
  }

  /** @param {Unsent} unsent */
  save({ version, steps }) {
    remember(this.#key, steps.length > 0 ? { version, steps } : null);
  }

  /** @returns {Unsent | undefined} */
  takeLeftover() {
    for (let key; (key = this.#leftovers.shift());) {
      const unsent = recall(key);
      remember(key, null);
      if (unsent) return unsent;
    }
    return undefined;
  }
}

/** The ids of the games that have something unsent, from this release or from 1.0. */
export function gamesWithLeftovers() {
  return new Set([...keysFrom("unsent."), ...keysFrom("outbox.")].map((key) => key.split(".")[1]));
}

/**
 * The keys of `recall` that start so. None where the browser forbids storage.
 * @param {string} start
 */
function keysFrom(start) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`canfield.${start}`))
      .map((key) => key.slice("canfield.".length));
  } catch {
    return [];
  }
}
