/** Rescue: back to the last position that is proven winnable. */

import { byId } from "../../base/elements.js";
import { say, sayProblem } from "../../base/notices.js";
import { moveInWords } from "../../moves/words.js";
import { dealOnto } from "../dialogs/new-game.js";
import { sendCommand } from "../sending/commands.js";
import { mayHelp } from "./consent.js";

/** @import { Game, Move } from "../../api/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function offerRescue(table) {
  byId("rescue").addEventListener("click", () => rescue(table));
  table.on("changed", () => (byId("rescue").hidden = table.game.status !== "playing" || table.secret));
}

/** @param {Table} table */
export async function rescue(table) {
  if (!(await mayHelp(table, "Rescue my game"))) return;
  await sendCommand(table, "rescue", { always: true }, (answer) => {
    table.learn(answer);
    if (answer.outcome === "rewound") say(rewindInWords(answer), {});
    else if (answer.outcome === "unwinnable_deal") sayDealIsLost(table);
    else if (answer.outcome === "still_winnable")
      say("This position can still be won, so nothing was taken back.", {});
    else say("The solver found no winnable position in time, so nothing was taken back.", {});
  });
}

/** @param {Table} table */
export function sayDealIsLost(table) {
  say("This deal can't be won at all, however it is played.", {
    "New deal": () => dealOnto(table, table.game.variant).catch(sayProblem),
  });
}

/** @param {Game & {lost_by: {move: Move} | null}} rescued */
function rewindInWords({ line_length: depth, board, lost_by: lostBy }) {
  const back = `Back at ${depth ? `move ${depth}` : "the deal"}, where the game can still be won.`;
  return lostBy ? `${back} The move that lost it: ${moveInWords(lostBy.move, board)}.` : back;
}
