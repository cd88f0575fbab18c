/** The notice for a position from which no move leads anywhere, with the ways out. */

import { byId } from "../../base/elements.js";
import { notice } from "../../base/notices.js";
import { DRAW } from "../../moves/notation.js";
import { rescue } from "./rescue.js";

/** @import { Position } from "../../history/history.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function tellDeadEnds(table) {
  const holder = byId("dead-end");
  /**
   * The positions that the server has called dead ends.
   * @type {WeakSet<Position>}
   */
  const deadEnds = new WeakSet();

  table.on("seated", () => holder.replaceChildren());
  table.on("changed", () => {
    const { game, copy, history, past, secret } = table;
    if (copy.view.dead_end) deadEnds.add(history.positionAt(copy.view.version));
    // No move leads out of a dead end, so the server's word holds for the moves that wait too.
    const isDead = history.line().some((position) => deadEnds.has(position));
    if (!isDead || past || game.status !== "playing") return holder.replaceChildren();
    if (holder.hasChildNodes()) return;
    const offers = {
      ...(game.undo_allowed && { Undo: () => undoLastCard(table) }),
      ...(!secret && { Rescue: () => rescue(table) }),
      "New game": () => byId("new-game").click(),
    };
    holder.append(notice("This is a dead end: no move leads anywhere.", offers));
  });
}

/**
 * Takes back the last card that was moved, and the draws since, as undoing one draw would change nothing.
 * @param {Table} table
 */
function undoLastCard(table) {
  const before = table.history.line().findLast(({ move }) => move !== DRAW)?.parent;
  table.act(before ? { kind: "jump", to: before.version } : { kind: "undo" });
}
