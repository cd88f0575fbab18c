/**
 * Which game a visit begins with: the one that the link names, the one last played, or a new one.
 * This module is sent ahead of the rest of the table, and asks as soon as it loads, so it imports little.
 */

import { Problem, request } from "../api/api.js";
import { asPlayer, becomePlayer, mayBePlayer } from "../api/player.js";
import { postOnce } from "../api/post-once.js";
import { say } from "../base/notices.js";
import { options, recall } from "../base/options.js";
import { retryWithNotice } from "../base/retry-notice.js";

/** @import { Game } from "../api/types.js" */

/** Null if no game could be had, which has then been said. */
export const openingGame = retryWithNotice(chooseGame).catch((error) => {
  say(`No game could be dealt. ${error.message}`, { "Try again": () => location.reload() });
  return null;
});

/**
 * @param {string} [variant]
 * @param {string} [seed]
 * @returns {Promise<Game>}
 */
export function dealGame(variant, seed) {
  const winnable = (!seed && options.winnableOnly) || undefined;
  return asPlayer(() => postOnce("/games", { variant, seed, winnable }));
}

async function chooseGame() {
  const { game: linked, variant, seed } = Object.fromEntries(new URLSearchParams(location.search));
  // After a reload even a finished game stays; a new visit wants one to play.
  const named = linked || (variant || seed ? null : history.state?.game);
  const [player, game] = await Promise.all([becomePlayer(), named && mayBePlayer() ? ownGame(named) : null]);
  if (game) return game;
  if (linked) say("That game isn't one of yours, so here is another.");
  else if (variant || seed) {
    const dealt = await unlessRefused(dealGame(variant || undefined, seed || undefined));
    if (dealt) return dealt;
    say("That link names no deal that we know, so here is another.");
  }
  const last = player.last_played ? await ownGame(player.last_played) : null;
  return last?.status === "playing" ? last : dealGame(recall("variant") ?? undefined);
}

/**
 * @param {string} id
 * @returns {Promise<Game | null>}
 */
function ownGame(id) {
  return unlessRefused(request("GET", `/games/${encodeURIComponent(id)}`));
}

/**
 * @template Answer
 * @param {Promise<Answer>} asking
 */
async function unlessRefused(asking) {
  try {
    return await asking;
  } catch (error) {
    if (error instanceof Problem && !error.passing) return null;
    throw error;
  }
}
