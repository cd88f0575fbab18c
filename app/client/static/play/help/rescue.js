/** Rescue: back to the last position that is proven winnable. */

import { byId } from "../../base/elements.js";
import { say, sayProblem } from "../../base/notices.js";
import { isSameBoard } from "../../moves/notation.js";
import { moveInWords } from "../../moves/words.js";
import { dealOnto } from "../dialogs/new-game.js";
import { askForHelp } from "./asking.js";

/** @import { Game, Move } from "../../api/types.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function offerRescue(table) {
  byId("rescue").addEventListener("click", () => rescue(table));
  table.on("changed", () => (byId("rescue").hidden = table.game.status !== "playing" || table.secret));
}

/** @param {Table} table */
export async function rescue(table) {
  const answer = await askForHelp(table, "rescue", { always: true });
  if (!answer || table.game.status !== "playing") return;
  if (answer.outcome === "rewound") {
    // What was played while it searched stays in the history, as an abandoned branch.
    table.act({ kind: "jump", to: answer.position });
    say(rewindInWords(answer), {});
  } else if (answer.outcome === "unwinnable_deal") sayDealIsLost(table);
  else if (answer.outcome !== "still_winnable")
    say("The solver found no winnable position in time, so nothing was taken back.", {});
  else if (isSameBoard(answer.board, table.game.board))
    say("This position can still be won, so nothing was taken back.", {});
  else say(`The game could still be won at ${moveNumber(answer)}, so nothing was taken back.`, {});
}

/** @param {Table} table */
export function sayDealIsLost(table) {
  say("This deal can't be won at all, however it is played.", {
    "New deal": () => dealOnto(table, table.game.variant).catch(sayProblem),
  });
}

/** @param {Game & {lost_by: {move: Move} | null}} rescued */
function rewindInWords(rescued) {
  const { board, lost_by: lostBy } = rescued;
  const back = `Back at ${moveNumber(rescued)}, where the game can still be won.`;
  return lostBy ? `${back} The move that lost it: ${moveInWords(lostBy.move, board)}.` : back;
}

/** @param {Game} game */
function moveNumber({ line_length: depth }) {
  return depth ? `move ${depth}` : "the deal";
}
