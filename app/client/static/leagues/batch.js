/** Makes many things, one request after another, with a bar that shows how far it is and a way to stop. */

import { Problem, request } from "../api/api.js";
import { retry } from "../api/retry.js";
import { byId, write } from "../base/elements.js";
import { faultInWords } from "../base/report-errors.js";

/**
 * Each request is repeated under its own Idempotency-Key until it is answered, so nothing is made twice.
 * @param {string} form The id given to the `batch` macro of the templates.
 * @param {string} path
 * @param {{body: object, key: string}[]} requests
 * @param {(made: any) => void} onMade
 * @returns {Promise<number>} How many are known to be made. It is short of all after a refusal or a stop.
 */
export async function makeInTurn(form, path, requests, onMade) {
  const bar = byId(`${form}-bar`, HTMLProgressElement);
  let [made, stopped] = [0, false];
  const say = (/** @type {string} */ text) =>
    write(`${form}-status`, `${made} of ${requests.length} done. ${text}`);

  // The button may appear under the second click of a double one.
  byId(`${form}-stop`).onclick = ({ detail }) => {
    stopped ||= detail < 2;
  };
  write(`${form}-refusal`, "");
  bar.max = requests.length;
  say("");
  showBusy(form, true);
  try {
    for (const { body, key } of requests) {
      bar.value = made;
      say("Keep this page open.");
      const answer = await retry(
        async () => (stopped ? null : request("POST", path, body, { key })),
        (problem) => say(`${problem.message} Trying again…`),
      );
      if (!answer) break;
      made += 1;
      onMade(answer);
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    write(`${form}-refusal`, faultInWords(error));
  }
  showBusy(form, false);
  write(`${form}-status`, made < requests.length ? `Stopped, with ${made} of ${requests.length} done.` : "");
  byId(`${form}-refusal`).scrollIntoView({ block: "nearest" });
  return made;
}

/**
 * @param {string} form
 * @param {boolean} busy
 */
function showBusy(form, busy) {
  byId(`${form}-fields`, HTMLFieldSetElement).disabled = busy;
  byId(`${form}-progress`).hidden = !busy;
  if (busy) byId(`${form}-stop`).focus();
  else byId(`${form}-fields`).querySelector("button")?.focus();
}
