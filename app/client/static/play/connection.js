/** Says how the player's actions fare, and keeps up with the same game in other tabs and on other devices. */

import { request } from "../api/api.js";
import { say, sayOfConnection } from "../base/notices.js";
import { cardName, count } from "../moves/words.js";
import { announceChange } from "./announcements.js";
import { shake } from "./highlights.js";

/** @import { Game } from "../api/types.js" */
/** @import { Table } from "./table.js" */

const SLOW_MS = 2500;
const CAUGHT_UP = "Caught up with play in another tab or on another device.";
/** @type {Record<string, string>} */
const DONE = { undo: "Undone", redo: "Redone" };

/** @param {Table} table */
export function reportDeliveries(table) {
  /** @type {string | null} */
  let trouble = null;
  let slowness = 0;

  function showTrouble() {
    const unsent = table.outbox.pending.filter(({ kind }) => kind === "play" || kind === "draw").length;
    sayOfConnection(trouble && (unsent ? `${trouble} ${count(unsent, "move")} kept, to be sent.` : trouble));
  }

  function calm() {
    clearTimeout(slowness);
    [trouble, slowness] = [null, 0];
  }

  table.on("seated", calm);
  table.on("troubled", (problem) => {
    trouble = problem.status === 0 ? "No connection. Reconnecting…" : "The server is busy. Trying again…";
    showTrouble();
  });
  table.on("changed", () => {
    showTrouble();
    if (slowness || !table.outbox.parcel?.moves) return;
    slowness = setTimeout(() => {
      trouble ??= "Waiting for the server…";
      showTrouble();
    }, SLOW_MS);
  });
  table.on("delivered", ({ actions: [{ kind }], moves }, { refusal, overtaken, stored }, before) => {
    calm();
    if (refusal) say(refusal.message);
    else if (overtaken) say(stored ? CAUGHT_UP : `${CAUGHT_UP} It came first, so your move wasn't made.`);
    else if (moves || DONE[kind]) announceChange(moves ?? DONE[kind], before.board, table.game.board);
  });
  table.on("stuck", (play) => {
    shake(table.view, play);
    say(play.card ? `The ${cardName(play.card)} has nowhere to go.` : "That card has nowhere to go.");
  });
}

/** @param {Table} table */
export function followOtherTabs(table) {
  const tabs = new BroadcastChannel("canfield");

  /** @param {Game} game */
  function adopt(game) {
    if (game.id !== table.game.id || game.version <= table.game.version || !table.outbox.idle) return;
    table.outbox.game = game;
    table.hint = null;
    table.show();
    say(CAUGHT_UP);
  }

  function look() {
    // A failure needs no word here: the next move finds out for itself.
    if (!document.hidden && table.game.status === "playing")
      request("GET", table.source).then(adopt, () => null);
  }

  table.on("delivered", (_, { game }) => game && tabs.postMessage(game));
  tabs.addEventListener("message", ({ data }) => adopt(data));
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
}
