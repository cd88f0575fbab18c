/** The notice for a position from which no move leads anywhere, with the ways out. */

import { byId } from "../../base/elements.js";
import { notice } from "../../base/notices.js";
import { legalMoves } from "../../rules/legal.js";
import { play } from "../../rules/reducer.js";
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
    const choice = game.undo_allowed && lastChoice(table);
    const offers = {
      ...(choice && { Undo: () => table.act({ kind: "jump", to: choice.version }) }),
      ...(!secret && { Rescue: () => rescue(table) }),
      "New game": () => byId("new-game").click(),
    };
    holder.append(notice("This is a dead end: no move leads anywhere.", offers));
  });
}

/**
 * The line's last position with a move that gains a card. No dead end has one, so going there leaves it.
 * @param {Table} table
 */
function lastChoice({ history, fold }) {
  let mostHome = 0;
  // Sending a card home is no gain while one that was taken back has yet to return.
  const line = history.line().map(({ version, progress }) => {
    mostHome = Math.max(mostHome, progress);
    return { version, isFurthest: progress === mostHome };
  });
  return line.findLast(({ version, isFurthest }) => {
    const layout = fold.layoutAt(version);
    return legalMoves(layout).some(
      (move) => (isFurthest && move.includes("-f")) || outOfPlay(play(layout, move)) < outOfPlay(layout),
    );
  });
}

/** @param {import("../../rules/layout.js").Layout} layout */
function outOfPlay({ talon, reserve, faceDown }) {
  return faceDown.reduce((sum, down) => sum + down, talon.length + reserve.length);
}
