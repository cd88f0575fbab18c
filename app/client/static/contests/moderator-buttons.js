/** A moderator's buttons. Neither act can be taken back, so both ask first. */

import { inWords, request } from "../api/api.js";
import { ask } from "../base/dialogs.js";
import { element } from "../base/elements.js";
import { quoted } from "../base/names.js";

/** @import { Player } from "../api/types.js" */

/**
 * @param {Player} player
 * @param {() => void} onDone
 */
export function resetNameButton(player, onDone) {
  const warning = `${quoted(player.name)} is erased everywhere, and the player gets a friendly name in its place.`;
  return erasingButton("Reset name", warning, `/players/${player.id}/name`, onDone);
}

/**
 * @param {string} contest Its id.
 * @param {Player} player
 * @param {() => void} onDone
 */
export function removeStatementButton(contest, player, onDone) {
  const warning = `What ${quoted(player.name)} wrote is erased for good, and they get no second statement here.`;
  return erasingButton("Remove statement", warning, `/contests/${contest}/statements/${player.id}`, onDone);
}

/**
 * @param {string} label
 * @param {string} warning
 * @param {string} path
 * @param {() => void} onDone
 */
function erasingButton(label, warning, path, onDone) {
  const button = element("button", { class: "moderate" }, label);
  const refusal = element("small", { class: "bad", role: "alert" });
  button.addEventListener("click", async () => {
    if (!(await ask(`${label}?`, warning, label))) return;
    try {
      await request("DELETE", path);
      onDone();
    } catch (error) {
      refusal.textContent = inWords(error);
      button.after(refusal);
    }
  });
  return button;
}
