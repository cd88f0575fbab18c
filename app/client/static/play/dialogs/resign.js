/** Resigning, which is asked first. */

import { openDialog } from "../../base/dialogs.js";
import { byId } from "../../base/elements.js";
import { sendCommand } from "../sending/commands.js";

/** @import { Game } from "../../api/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function offerResigning(table) {
  /** @param {boolean} thenReview */
  function resign(thenReview) {
    return sendCommand(table, "resign", {}, (game) => {
      table.learn(game);
      if (thenReview) location.assign(reviewAddress(game));
    });
  }

  byId("resign").addEventListener("click", () => openDialog("resign-dialog"));
  byId("resign-yes").addEventListener("click", () => resign(false));
  byId("resign-review").addEventListener("click", () => resign(true));
  table.on("changed", () => {
    byId("resign").hidden = table.game.status !== "playing";
    byId("resign-review").hidden = table.secret;
  });
}

/** @param {Game} game */
export function reviewAddress({ id }) {
  return `/me/games/${id}?review`;
}
