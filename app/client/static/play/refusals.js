/** Says why an action did nothing. */

import { request } from "../api/api.js";
import { say } from "../base/notices.js";
import { writeMove } from "../moves/notation.js";
import { cardName } from "../rules/cards.js";
import { shake } from "./highlights.js";

/** @import { Move } from "../api/types.js" */
/** @import { Table } from "./table.js" */

const LONGEST_WAIT_FOR_REASON_MS = 400;

/** @param {Table} table */
export function explainRefusals(table) {
  /** Counts what the player does, so that a late reason isn't shown for something else. */
  let actions = 0;

  table.on("acted", () => actions++);
  table.on("refused", async (action, refusal) => {
    const mine = ++actions;
    if (action.kind === "play") shake(table.view, action);
    // The connection's notice says why, and the player evidently wants to go on.
    if (table.outbox.halted) return table.outbox.send();
    if (action.kind !== "play") return say("Not done: that position has yet to come from the server.");
    if (!action.card) return say("Not played: the server has yet to turn that card up.");
    const card = `The ${cardName(action.card)}`;
    if (refusal === "unknown")
      return say(`${card} wasn't played: the server has yet to say where it may go.`);
    if (!action.to) return say(`${card} has nowhere to go.`);

    const plainly = setTimeout(
      () => mine === actions && say(`${card} can't go there.`),
      table.outbox.idle ? LONGEST_WAIT_FOR_REASON_MS : 0,
    );
    const reason = table.outbox.idle && (await reasonAgainst(table, writeMove({ ...action, to: action.to })));
    if (!reason || mine !== actions) return;
    clearTimeout(plainly);
    say(reason);
  });
}

/**
 * Asks the server for the rule that a move breaks. It isn't on this version's list, so it can't be stored.
 * @param {Table} table
 * @param {Move} move
 * @returns {Promise<string | null>}
 */
function reasonAgainst({ source, game }, move) {
  return request("POST", `${source}/moves`, { expected_version: game.version, moves: [move] }).then(
    () => null,
    (problem) => (problem.code === "illegal_move" ? problem.message : null),
  );
}
