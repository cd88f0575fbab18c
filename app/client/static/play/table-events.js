/** What happens on the table, for its parts to listen to. */

/** @import { Game } from "../api/types.js" */
/** @import { Action, Refusal } from "./actions.js" */
/** @import { Step } from "./sending/steps.js" */

/**
 * @typedef {object} Events
 * @property {() => void} seated Another game is on the table.
 * @property {() => void} changed Anything has changed.
 * @property {(step?: Step) => void} acted The player has done something.
 * @property {(action: Action, refusal: Refusal) => void} refused An action did nothing.
 * @property {(steps: Step[], before: Game) => void} stored The server has stored these steps.
 * @property {() => void} overtaken The game has been played somewhere else.
 * @property {(steps: {words: string}[], reason: string, game: Game) => void} dropped Also for a game that
 *   isn't on the table.
 */

export class TableEvents {
  /** @type {{[Name in keyof Events]: Events[Name][]}} */
  #listeners = { seated: [], changed: [], acted: [], refused: [], stored: [], overtaken: [], dropped: [] };

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} listener
   */
  on(name, listener) {
    this.#listeners[name].push(listener);
  }

  /**
   * A listener that throws is reported, and stops neither the others nor the sending.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Parameters<Events[Name]>} details
   */
  tell(name, ...details) {
    for (const listener of this.#listeners[name]) {
      try {
        Reflect.apply(listener, null, details);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
