/** Switching to a player by their device link or code. Nothing changes until the player agrees. */

import { Problem, request } from "../api/api.js";
import { ask } from "../base/dialogs.js";
import { byId } from "../base/elements.js";
import { count } from "../moves/words.js";
import { reloadAs } from "./reload.js";
import { reportErrorsIn } from "../base/report-errors.js";

/** @import { Profile } from "../api/types.js" */

const MARK = "#token=";

/** @param {Profile | null} present The player on this device. */
export function offerSwitch(present) {
  /** @param {string} pasted A code, or a whole link. */
  async function arrive(pasted) {
    const token = pasted.split(MARK).at(-1)?.replace(/\s/g, "") ?? "";
    const arriving = await holderOf(token);
    if (arriving.id === present?.id)
      throw new Problem(0, { detail: `This device already plays as ${present.name}.` });
    if (!(await ask(`Play as ${arriving.name}?`, consequences(arriving, present), "Switch to this player")))
      return;
    await request("POST", "/players/me/cookie", {}, { token });
    reloadAs(arriving, `This device now plays as ${arriving.name}.`);
  }

  function followLink() {
    const { hash } = location;
    if (!hash.startsWith(MARK)) return;
    history.replaceState(null, "", location.pathname);
    reportErrorsIn("trouble", () => arrive(hash))();
  }

  byId("arrive").addEventListener(
    "submit",
    reportErrorsIn("arrive-status", () => arrive(byId("code", HTMLInputElement).value)),
  );
  addEventListener("hashchange", followLink);
  followLink();
}

/**
 * @param {string} token
 * @returns {Promise<Profile>}
 */
async function holderOf(token) {
  const unknown = new Problem(401, {
    detail: "That code doesn't work. It may be cut short, or it was revoked.",
  });
  // Anything else couldn't be sent as a header.
  if (!/^[\w-]+$/.test(token)) throw unknown;
  return request("GET", "/players/me", undefined, { token }).catch((error) => {
    throw error instanceof Problem && error.status === 401 ? unknown : error;
  });
}

/**
 * @param {Profile} arriving
 * @param {Profile | null} present
 */
function consequences(arriving, present) {
  const gained = `This device will play as ${summary(arriving)}. Go on only if that is you: whoever made the code can see every game that you play.`;
  if (!present) return gained;
  return `${gained}\n\nThe games of ${summary(present)}, who plays here now, will be left behind. To come back to them, first keep a code from “Play on another device”.`;
}

/** @param {Profile} profile */
function summary({ name, games }) {
  return `${name} (${count(games, "game")})`;
}
