/** The player that this page acts for. */

import { recall, remember } from "../base/options.js";
import { Problem } from "./api.js";
import { postOnce } from "./post-once.js";

/** False for a visitor who is surely new, which spares a request that could only be refused. */
export function mayBePlayer() {
  return "cookie" in document.documentElement.dataset || recall("player") === true;
}

/**
 * Makes a request that needs a player, and signs the visitor up first where there is none.
 * @template Answer
 * @param {() => Promise<Answer>} attempt
 */
export async function asPlayer(attempt) {
  if (mayBePlayer()) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.status === 401)) throw error;
    }
  }
  await postOnce("/players");
  document.documentElement.dataset.cookie = "";
  remember("player", true);
  return attempt();
}
