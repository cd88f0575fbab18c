/** Tells the player, before the first hint or rescue, that it marks the game as assisted. */

import { ask } from "../../base/dialogs.js";
import { say } from "../../base/notices.js";
import { recall, remember } from "../../base/options.js";

/** @import { Table } from "../table.js" */

const WARNING =
  "A hint or a rescue marks this game as assisted. It still counts as a win, but sets no personal best.";

/**
 * Whether help can be had in this game, and the player agrees to its price.
 * @param {Table} table
 * @param {string} yes The label of the button that agrees.
 */
export async function mayHelp(table, yes) {
  if (table.secret) say("This deal is a contest, so hints and rescue wait until it closes.");
  if (table.secret || table.game.status !== "playing") return false;
  if (table.game.assisted || recall("knowsAssistance")) return true;
  if (!(await ask("Take some help?", WARNING, yes))) return false;
  remember("knowsAssistance", true);
  return true;
}
