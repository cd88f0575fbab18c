/** Says so where the win being watched was contested, or ruled void. */

import { request } from "../api/api.js";
import { profile } from "../api/player.js";
import { byId, write } from "../base/elements.js";
import { STATUSES } from "../contests/status.js";
import { retryWithNotice } from "../base/retry-notice.js";

/** @import { Game } from "../api/types.js" */
/** @import { Case } from "../contests/types.js" */

/**
 * @param {Game} game
 * @param {string} [slug] A player's own game is watched without one.
 */
export async function showContest(game, slug) {
  // Only a ranked win can be contested, and only once its seed is out.
  if (!game.ranked || game.status !== "won" || game.seed === null) return;
  const contest = await contestOf(game, slug);
  if (!contest) return;
  const { tone, meaning } = STATUSES[contest.status];
  write("contested-text", meaning);
  write("disputed", { open: "Contested", stands: "", void: "Void" }[contest.status]);
  byId("contest-link", HTMLAnchorElement).href = `/contests/${contest.id}`;
  byId("contested").className = tone;
  byId("contested").hidden = false;
}

/**
 * @param {Game} game
 * @param {string} [slug]
 * @returns {Promise<Case | undefined>}
 */
async function contestOf({ variant, daily }, slug) {
  if (slug) return (await retryWithNotice(() => request("GET", `/contests?replay=${slug}`))).items[0];
  return (await profile())?.contests.find((each) => each.variant === variant && each.date === daily);
}
