/** Revoking a game's public link. */

import { inWords, request } from "../api/api.js";
import { closeDialogs } from "./dialogs.js";
import { say } from "./notices.js";

/**
 * @param {unknown} error Why revoking failed.
 * @param {string} [what]
 */
export function stillSharedInWords(error, what = "The link still works") {
  return `${what}: sharing was not stopped. ${inWords(error)}`;
}

/**
 * From a share dialog. A failure stays on the table, with a way to try again.
 * @param {string} source "/games/{id}"
 */
export async function stopSharing(source) {
  closeDialogs();
  try {
    await request("DELETE", `${source}/share`);
    say("The link no longer works. Sharing again makes a new one.");
  } catch (error) {
    say(stillSharedInWords(error), { "Try again": () => stopSharing(source) });
  }
}
