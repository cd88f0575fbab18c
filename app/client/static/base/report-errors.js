/** Does what a button or a form asks for, and says why if it fails. What was typed is left as it is. */

import { Problem } from "../api/api.js";
import { tell } from "./dialogs.js";
import { byId } from "./elements.js";

/**
 * Makes a listener that does one `task` at a time, so that a double click sends one request.
 * @param {HTMLElement | string | null} place The element that reports, or its id. Without one, a dialog does.
 * @param {() => Promise<unknown>} task
 * @returns {(event?: Event) => Promise<void>}
 */
export function reportErrorsIn(place, task) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    const report = typeof place === "string" ? byId(place) : place;
    const pressed = /** @type {Element | undefined} */ (
      event instanceof SubmitEvent ? event.submitter : event?.currentTarget
    );
    report?.replaceChildren();
    pressed?.setAttribute("aria-busy", "true");
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showFault(report, faultInWords(error));
    } finally {
      busy = false;
      pressed?.removeAttribute("aria-busy");
    }
  };
}

/**
 * What is wrong with the fields, without the API's names for them; or else the refusal's own words.
 * @param {Problem} problem
 */
export function faultInWords({ body, message }) {
  const faults = Object.values(body.errors ?? {}).flat();
  return faults.join(" ") || message;
}

/**
 * Brings the report into view. A form that was closed meanwhile opens again, with its words.
 * @param {HTMLElement | null} report
 * @param {string} fault
 */
function showFault(report, fault) {
  if (!report?.isConnected) return tell("That didn't work", fault);
  report.textContent = fault;
  /** @type {HTMLDialogElement | null} */ (report.closest("dialog:not([open])"))?.showModal();
  report.scrollIntoView({ block: "nearest" });
}
