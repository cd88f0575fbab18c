/**
 * Which game a visit begins with: the one that the link names, the one last played, or a new one. A game that
 * this device has is shown at once, and the server is asked afterwards what has happened elsewhere.
 */

import { Problem } from "../api/api.js";
import { isReturning, profile } from "../api/player.js";
import { byId } from "../base/elements.js";
import { say } from "../base/notices.js";
import { retryWithNotice } from "../base/retry-notice.js";
import { recall } from "../base/storage.js";
import { VARIANTS } from "../base/variants.js";
import { isEmbargoed, lastPlayedAt } from "../device/copy.js";
import { adoptOldSteps, fetchCopy, refresh } from "../device/sync.js";
import { cleanSeed } from "../rules/dealing.js";
import { dealGame } from "./dealing.js";

/** @import { Profile } from "../api/types.js" */
/** @import { Copies } from "../device/copies.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Opening
 * @property {string} id
 * @property {number} [lastPlayedHere] Given if a game that was played later, on another device, takes its place.
 */

/**
 * @param {Copies} copies
 * @param {Partial<Profile>} player All of the profile, if it had to be asked for.
 * @returns {Promise<Opening>}
 */
export async function openingGame(copies, player) {
  const { game: linked, variant = "", seed = "" } = Object.fromEntries(new URLSearchParams(location.search));
  const { variant: usual = "" } = byId("board").dataset;
  // After a reload even a finished game stays; a new visit wants one to play.
  const named = linked || (variant || seed ? null : history.state?.game);
  const own = named && (await ownGame(copies, named));
  if (own) return { id: own };
  if (linked) say("That game isn't one of yours, so here is another.");
  else if (variant || seed) {
    const [known, number] = [variantNamed(variant || usual), cleanSeed(seed)];
    if (known && (number || !seed)) return { id: await dealGame(copies, known, number) };
    say("That link names no deal that we know, so here is another.");
  }
  const here = copies.all.findLast((copy) => !isEmbargoed(copy));
  const last = here?.view.id ?? (await ownGame(copies, await lastPlayed(player)));
  const playing = last && copies.fold(last).status === "playing";
  const id = playing ? last : await retryWithNotice(() => dealGame(copies, recall("variant") ?? usual));
  return { id, lastPlayedHere: here && lastPlayedAt(here) };
}

/**
 * Starts sending, and keeps the table up with play on other devices.
 * @param {Table} table
 * @param {Opening} opening
 */
export async function followOtherDevices(table, { lastPlayedHere }) {
  const { copies, sender } = table;

  // A failure needs no word here: the next step finds out for itself.
  function look() {
    const { id, version } = table.copy.view;
    if (!document.hidden && version > 0) sender.afterSending(id, () => refresh(copies, id)).catch(() => null);
  }

  if (lastPlayedHere) await takeUpLaterGame(table, lastPlayedHere).catch(() => null);
  sender.start();
  look();
  document.addEventListener("visibilitychange", look);
  for (const moment of ["focus", "online"]) addEventListener(moment, look);
  await adoptOldSteps(copies);
  sender.sendAll();
}

/**
 * Puts the game that was played last on the table, unless the player has begun on the one that is there.
 * @param {Table} table
 * @param {number} lastPlayedHere
 */
async function takeUpLaterGame(table, lastPlayedHere) {
  const { copies, game: opened } = table;
  const id = (await profile())?.last_played;
  if (!id || id === opened.id) return;
  const known = copies.has(id) && copies.fold(id);
  if (known && known.status !== "playing") return;
  copies.merge(await fetchCopy(copies.player, id));
  const { status, at } = copies.fold(id).game;
  const untouched = table.game.id === opened.id && table.game.version === opened.version;
  if (!untouched || status !== "playing" || at <= lastPlayedHere) return;
  table.seat(id);
  say("This is the game that you last played, on another device.");
  const { view, events } = copies.get(opened.id);
  if (view.version === 0 && events.length === 1 && opened.at > lastPlayedHere) copies.forget(opened.id);
}

/** @param {Partial<Profile>} player */
async function lastPlayed(player) {
  return player.last_played ?? (isReturning ? (await profile())?.last_played : null);
}

/**
 * The id of the player's game, which this device then has. Null if there is no such game.
 * @param {Copies} copies
 * @param {string | null} [id]
 */
async function ownGame(copies, id) {
  if (!id || copies.has(id)) return id ?? null;
  try {
    const copy = await retryWithNotice(() => fetchCopy(copies.player, id));
    copies.merge(copy);
    return copy.view.id;
  } catch (error) {
    if (error instanceof Problem && error.status < 500) return null;
    throw error;
  }
}

/**
 * The id of the variant with this id or name, in any letter case.
 * @param {string} typed
 */
function variantNamed(typed) {
  const words = (/** @type {string} */ text) => text.trim().toLowerCase().split(/\s+/).join("-");
  return Object.values(VARIANTS).find(({ id, name }) => [id, words(name)].includes(words(typed)))?.id;
}
