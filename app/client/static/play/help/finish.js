/** Finish: the server plays the dull end of a game at one stroke, and the table shows it card by card. */

import { byId } from "../../base/elements.js";
import { announce } from "../../base/notices.js";
import { motionIsReduced } from "../../base/options.js";
import { sendCommand } from "../sending/commands.js";

/** @import { Table } from "../table.js" */

const LONGEST_SHOW_MS = 5000;
const SLOWEST_STEP_MS = 110;

/** @param {Table} table */
export function offerFinish(table) {
  const button = byId("finish");
  button.addEventListener("click", () =>
    sendCommand(table, "finish", {}, (won) => {
      const { version, board } = table.game;
      if (!motionIsReduced()) table.past = { version, board };
      table.learn(won);
      if (table.past) showEnding(table);
    }),
  );
  table.on("changed", () => {
    const { game, past, commands } = table;
    const offered = game.can_finish && !past && !commands.has("finish");
    if (offered && button.hidden) announce("The rest plays itself: you can finish the game.");
    button.hidden = !offered;
  });
}

/**
 * Shows the cards going home. A tap on the table skips that, and so does any other change.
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
