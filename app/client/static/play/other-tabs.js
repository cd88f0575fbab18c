/** Keeps up with the same game in other tabs and on other devices. */

import { request } from "../api/api.js";

/** @import { Game } from "../api/types.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function followOtherTabs(table) {
  const tabs = new BroadcastChannel("canfield");
  let posted = table.game;
  /** The latest news, which may have to wait for this tab's own moves to be answered. */
  let heard = table.game;

  /** @param {Game} game */
  function hear(game) {
    if (game.id !== table.game.id) return;
    if (game.id !== heard.id || game.version > heard.version) heard = game;
    table.catchUp(heard);
  }

  function look() {
    // A failure needs no word here: the next move finds out for itself.
    if (!document.hidden && table.game.status === "playing")
      request("GET", table.source).then(hear, () => null);
  }

  table.on("changed", () => {
    if (table.game !== posted) tabs.postMessage((posted = table.game));
    queueMicrotask(() => hear(heard));
  });
  tabs.addEventListener("message", ({ data }) => hear(data));
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
  addEventListener("online", look);
}
