/** Changing the league from its page: what is on show, and buttons whose refusals can't be missed. */

import { Problem } from "../api/api.js";
import { element } from "../base/elements.js";
import { reportErrorsIn } from "../base/report-errors.js";

/** @import { League, Round, Season, Seat } from "./types.js" */

/** league.js fills it in before anything is shown. Buttons read it when they are pressed, so none acts on old news. */
export const shown =
  /** @type {{league: League, rounds: Round[], seasons: Season[], refresh: () => Promise<void>}} */ ({});

/** @param {string} id */
export function seatWith(id) {
  const { seats, former_seats: former } = shown.league;
  return /** @type {Seat} */ ([...seats, ...former].find((seat) => seat.id === id));
}

/**
 * Makes a listener that does the task and then shows the league anew. A refusal comes in a dialog.
 * @param {() => Promise<unknown>} task
 */
export function acting(task) {
  return reportErrorsIn(null, async () => {
    await task().catch(async (error) => {
      // Someone else may have acted first.
      if (error instanceof Problem && error.isFinal) await shown.refresh();
      throw error;
    });
    await shown.refresh();
  });
}

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 * @param {() => Promise<unknown>} task
 */
export function actingButton(label, attributes, task) {
  const button = element("button", attributes, label);
  button.addEventListener("click", acting(task));
  return button;
}
