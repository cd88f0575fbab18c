/** Does many things, one after another, with a bar that shows how far it is and a way to stop. */

import { Problem } from "../api/api.js";
import { retry } from "../api/retry.js";
import { noteSceneChange } from "../base/double-clicks.js";
import { byId, write } from "../base/elements.js";
import { faultInWords } from "../base/report-errors.js";

/**
 * Each task is repeated until it is answered, so it must be safe to repeat. Closing the dialog stops the rest.
 * @param {string} form The id of the dialog, as given to the `batch` macro of the templates.
 * @param {(() => Promise<unknown>)[]} tasks
 * @returns {Promise<number>} How many are known to be done. It is short of all after a refusal or a stop.
 */
export async function doInTurn(form, tasks) {
  const [dialog, bar] = [byId(form, HTMLDialogElement), byId(`${form}-bar`, HTMLProgressElement)];
  let [done, stopped] = [0, false];
  const say = (/** @type {string} */ text) => write(`${form}-status`, `${done} of ${tasks.length} done. ${text}`);

  byId(`${form}-stop`).onclick = dialog.onclose = () => (stopped = true);
  write(`${form}-refusal`, "");
  bar.max = tasks.length;
  showBusy(form, true);
  try {
    for (const task of tasks) {
      bar.value = done;
      say("Closing this stops it.");
      const isDone = await retry(
        async () => !stopped && task().then(() => true),
        (problem) => say(problem.whileRetrying),
      );
      if (!isDone) break;
      done += 1;
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    write(`${form}-refusal`, faultInWords(error));
  }
  showBusy(form, false);
  write(`${form}-status`, done < tasks.length ? `Stopped, with ${done} of ${tasks.length} done.` : "");
  byId(`${form}-refusal`).scrollIntoView({ block: "nearest" });
  return done;
}

/**
 * @param {string} form
 * @param {boolean} busy
 */
function showBusy(form, busy) {
  noteSceneChange();
  byId(`${form}-fields`, HTMLFieldSetElement).disabled = busy;
  byId(`${form}-progress`).hidden = !busy;
  if (busy) byId(`${form}-stop`).focus();
  else byId(`${form}-fields`).querySelector("button")?.focus();
}
