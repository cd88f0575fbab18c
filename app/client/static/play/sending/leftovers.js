/** Sends what earlier pages left unsent of games that aren't on the table. */

import { request } from "../../api/api.js";
import { gamesWithLeftovers } from "./storage.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function sendLeftovers(table) {
  for (const id of gamesWithLeftovers()) {
    if (id === table.game.id) continue;
    // If the game can't be had, or is another player's, its steps stay in storage.
    request("GET", `/games/${id}`).then(
      (game) => table.outboxFor(game).send(),
      () => null,
    );
  }
}
