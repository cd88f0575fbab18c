/** Which game a visit begins with: the one that the link names, the one left unfinished, or a new one. */

import { Problem, request } from "../api/api.js";
import { asPlayer, mayBePlayer } from "../api/player.js";
import { postOnce } from "../api/post-once.js";
import { retry } from "../api/retry.js";
import { say, sayOfConnection } from "../base/notices.js";
import { options, recall } from "../base/options.js";

/** @import { Game } from "../api/types.js" */

/** @returns {Promise<Game>} */
export async function openingGame() {
  const game = await retry(
    async () => (await linkedGame()) ?? (await lastGame()) ?? dealGame(recall("variant") ?? undefined),
    (problem) => sayOfConnection(`${problem.message} Trying again…`),
  );
  sayOfConnection(null);
  return game;
}

/**
 * @param {string} [variant]
 * @param {string} [seed]
 * @returns {Promise<Game>}
 */
export function dealGame(variant, seed) {
  const winnable = (!seed && options.winnableOnly) || undefined;
  return asPlayer(() => postOnce("/games", { variant, seed, winnable }));
}

async function linkedGame() {
  const { game: id, variant, seed } = Object.fromEntries(new URLSearchParams(location.search));
  if (id) {
    const game = await ownGame(id);
    if (!game) say("That game isn't one of yours, so here is another.");
    return game;
  }
  if (!variant && !seed) return null;
  const game = await unlessRefused(dealGame(variant || undefined, seed || undefined));
  if (!game) say("That link names no deal that we know, so here is another.");
  return game;
}

async function lastGame() {
  // After a reload even a finished game stays; a new visit wants one to play.
  if (history.state?.game) return ownGame(history.state.game);
  if (!mayBePlayer()) return null;
  const id = recall("game") ?? (await unlessRefused(request("GET", "/games?limit=1")))?.items[0]?.id;
  const game = id ? await ownGame(id) : null;
  return game?.status === "playing" ? game : null;
}

/**
 * @param {string} id
 * @returns {Promise<Game | null>}
 */
async function ownGame(id) {
  return mayBePlayer() ? unlessRefused(request("GET", `/games/${encodeURIComponent(id)}`)) : null;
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
