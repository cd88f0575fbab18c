/** The notice for a position from which no move leads anywhere, with the ways out. */

import { byId } from "../../base/elements.js";
import { notice, sayProblem } from "../../base/notices.js";
import { DRAW } from "../../moves/notation.js";
import { rescue } from "./rescue.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function tellDeadEnds(table) {
  const holder = byId("dead-end");

  table.on("seated", () => holder.replaceChildren());
  table.on("changed", () => {
    const { game, present, past, secret } = table;
    // No move leads out of a dead end, so the server's word holds for the unsent ones too.
    if (!present.told?.dead_end || past || game.status !== "playing") return holder.replaceChildren();
    if (holder.hasChildNodes()) return;
    const offers = {
      ...(game.undo_allowed && { Undo: () => undoLastCard(table).catch(sayProblem) }),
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
async function undoLastCard(table) {
  const { game, history, frames, outbox, lastStep } = table;
  const known = outbox.idle && history.version >= game.version;
  const before = known && history.line(game.version).findLast(({ move }) => move !== DRAW)?.parent;
  if (!before) return table.act({ kind: "undo" });
  await frames.at(before.version);
  if (table.game === game && table.lastStep === lastStep) table.act({ kind: "jump", to: before.version });
}
