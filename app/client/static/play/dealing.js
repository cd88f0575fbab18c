/** Dealing a game. The page does it alone, unless the deal must be proven winnable. */

import { Problem } from "../api/api.js";
import { postOnce, randomKey } from "../api/post-once.js";
import { say } from "../base/notices.js";
import { options } from "../base/options.js";
import { copyOf, dealtAt, newGame } from "../device/copy.js";

/** @import { Copies } from "../device/copies.js" */

const HIGHEST_DEAL = 999_999_999;

/**
 * Returns the new game's id.
 * @param {Copies} copies
 * @param {string} variant
 * @param {string | null} [seed]
 */
export async function dealGame(copies, variant, seed) {
  const { player } = copies;
  const winnable = !seed && options.winnableOnly ? await dealWinnable(variant) : null;
  const copy = winnable
    ? copyOf(player, winnable, [dealtAt(Date.now())])
    : newGame(player, randomKey(), { variant, seed: seed ?? randomDeal() }, Date.now());
  copies.merge(copy);
  return copy.view.id;
}

/** @param {string} variant */
async function dealWinnable(variant) {
  try {
    return await postOnce("/games", { variant, winnable: true });
  } catch (error) {
    if (!(error instanceof Problem && error.code === "unreachable")) throw error;
    say("Winnable deals need a connection, so this is an ordinary one.", {});
    return null;
  }
}

function randomDeal() {
  return String(1 + Math.floor(Math.random() * HIGHEST_DEAL));
}
