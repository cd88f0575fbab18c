/** Says why something failed, beside what the player pressed. */

import { Problem } from "../api/api.js";
import { byId } from "../base/elements.js";

/**
 * Makes a listener that does one `task` at a time, so that a double click sends one request.
 * @param {string} id Of the element that reports.
 * @param {() => Promise<unknown>} task
 * @returns {(event?: Event) => Promise<void>}
 */
export function reportErrorsIn(id, task) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    byId(id).replaceChildren();
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      byId(id).textContent =
        Object.values(error.body.errors ?? {})
          .flat()
          .join(" ") || error.message;
    } finally {
      busy = false;
    }
  };
}
