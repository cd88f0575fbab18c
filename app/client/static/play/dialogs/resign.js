/** Resigning, which is asked first. */

import { openDialog } from "../../base/dialogs.js";
import { byId } from "../../base/elements.js";
import { dealOf } from "../../rounds/deal-of.js";
import { sendCommand } from "../sending/commands.js";

/** @import { Game } from "../../api/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function offerResigning(table) {
  /** @param {(game: Game) => string | null} next The address to go on to, if any. */
  function resign(next) {
    return sendCommand(table, "resign", {}, (game) => {
      table.learn(game);
      const address = next(game);
      if (address) location.assign(address);
    });
  }

  byId("resign").addEventListener("click", () => openDialog("resign-dialog"));
  byId("resign-yes").addEventListener("click", () => resign(() => null));
  byId("resign-review").addEventListener("click", () => resign(reviewAddress));
  byId("resign-round").addEventListener("click", () => resign((game) => dealOf(game).page));
  table.on("changed", () => {
    byId("resign").hidden = table.game.status !== "playing";
    byId("resign-review").hidden = table.secret;
    byId("resign-round").hidden = !table.secret;
    byId("resign-league").hidden = !table.game.round;
  });
}

/** @param {Game} game */
export function reviewAddress({ id }) {
  return `/me/games/${id}?review`;
}
