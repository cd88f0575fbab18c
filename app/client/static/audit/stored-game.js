/** A shared game as this server stores it. A damaged game can't be shown, but its record is still evidence. */

import { Problem } from "../api/api.js";
import { read, readAll } from "../base/loading.js";

/** @import { Game, Player } from "../api/types.js" */
/** @import { GameRecord, Receipt } from "./types.js" */

/** @typedef {Game & {player: Player, receipt: Receipt | null}} Replay */

/**
 * @param {string} slug
 * @returns {Promise<{game: Replay | null, record: GameRecord | null}>}
 */
export async function storedGame(slug) {
  const source = `/replays/${slug}`;
  /** @type {Replay | null} */
  const game = await read(source).catch(unlessWithheld);
  // While the seed is secret there is no record, but the game's own player has the events and the receipt.
  if (game?.seed === null)
    return { game, record: { game: game.id, events: await readAll(`${source}/events`), receipt: game.receipt } };
  return { game, record: await read(`${source}/record`).catch(unlessWithheld) };
}

/** @param {unknown} error */
function unlessWithheld(error) {
  if (error instanceof Problem && ["damaged", "embargoed"].includes(error.code)) return null;
  throw error;
}
