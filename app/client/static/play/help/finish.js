/** Finish: the server plays the dull end of a game at one stroke, and the table shows it card by card. */

import { byId } from "../../base/elements.js";
import { announce } from "../../base/notices.js";
import { motionIsReduced } from "../../base/options.js";

/** @import { Table } from "../table.js" */

const LONGEST_SHOW_MS = 5000;
const SLOWEST_STEP_MS = 110;

/** @param {Table} table */
export function offerFinish(table) {
  const button = byId("finish");
  button.addEventListener("click", () => table.act({ kind: "finish" }));
  table.on("changed", () => {
    const { game, past, outbox } = table;
    const offered = game.can_finish && !past && !outbox.pending.some(({ kind }) => kind === "finish");
    if (offered && button.hidden) announce("The rest plays itself: you can finish the game.");
    button.hidden = !offered;
  });
  table.on("delivered", ({ actions: [{ kind }] }, { stored }, before) => {
    if (kind !== "finish" || !stored || motionIsReduced()) return;
    table.past = { version: before.version, board: before.board };
    showEnding(table);
  });
}

/**
 * A tap on the table skips it, and so does anything else that changes what the table shows.
 * @param {Table} table
 */
async function showEnding(table) {
  const { history, frames, view } = table;
  let shown = table.past;
  const from = shown?.version ?? 0;
  let skipped = false;
  const skip = () => (skipped = true);
  view.table.addEventListener("pointerdown", skip);
  try {
    await history.catchUp();
    const homecomings = history.events.slice(from).filter(({ data }) => data.move?.includes("-f"));
    for (const { version } of homecomings) {
      const board = await frames.at(version);
      if (skipped || table.past !== shown) break;
      table.past = shown = { version, board };
      table.show();
      await new Promise((next) =>
        setTimeout(next, Math.min(SLOWEST_STEP_MS, LONGEST_SHOW_MS / homecomings.length)),
      );
    }
  } catch {
    // The game is won whether or not its ending can be shown.
  }
  view.table.removeEventListener("pointerdown", skip);
  if (table.past === shown) table.past = null;
  table.show();
}
