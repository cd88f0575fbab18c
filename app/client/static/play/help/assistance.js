/** Hint and Rescue. Both mark the game as assisted, which the player is told before the first time. */

import { ask } from "../../base/dialogs.js";
import { byId, enable } from "../../base/elements.js";
import { say } from "../../base/notices.js";
import { recall, remember } from "../../base/options.js";
import { parseMove } from "../../moves/notation.js";
import { moveInWords } from "../../moves/words.js";
import { highlight, previewMove, topOf } from "../highlights.js";
import { sendCommand } from "../sending/commands.js";

/** @import { Move } from "../../api/types.js" */
/** @import { Table } from "../table.js" */

const WARNING =
  "The solver sees every card, so a hint or a rescue marks this game as assisted. " +
  "It still counts as a win, but sets no personal best.";

/** @param {Table} table */
export function offerAssistance(table) {
  /** @param {"hint" | "rescue"} kind */
  async function consult(kind) {
    if (table.secret) return say("Today's deal is a contest, so hints and rescue wait until it closes.");
    if (table.game.status !== "playing" || table.commands.has(kind)) return;
    if (kind === "hint" && table.hint && !table.past) return showHint(table.hint);
    if (!table.game.assisted && !recall("knowsAssistance")) {
      if (!(await ask("Take some help?", WARNING, kind === "hint" ? "Show the hint" : "Rescue my game")))
        return;
      remember("knowsAssistance", true);
    }
    sendCommand(table, kind, {}, (answer) => {
      table.learn(answer.game ?? answer);
      if (kind === "hint") tellVerdict(answer);
      else tellRescue(answer.lost_by);
    });
  }

  /** @param {Move} move */
  function showHint(move) {
    table.hint = move;
    previewMove(table.view, parseMove(move));
    say(`Hint: ${moveInWords(move, table.game.board)}.`, { "Play it": () => table.play(move) });
  }

  /** @param {{verdict: string, move: Move | null}} hint */
  function tellVerdict({ verdict, move }) {
    if (verdict === "lost") say("This position can't be won any more.", { Rescue: () => consult("rescue") });
    else if (verdict === "winnable" && move) showHint(move);
    else
      say(
        "The solver found no answer in time. The game may still be winnable: play on, or ask again later.",
        {},
      );
  }

  /** @param {{version: number, move: Move} | null} lostBy */
  function tellRescue(lostBy) {
    const { line_length: depth, board } = table.game;
    const back = `Back at ${depth ? `move ${depth}` : "the deal"}, where the game can still be won.`;
    say(lostBy ? `${back} The move that lost it: ${moveInWords(lostBy.move, board)}.` : back, {});
  }

  table.on("changed", () => {
    const { view, game, secret } = table;
    const hint = table.hint && !table.past ? parseMove(table.hint) : null;
    highlight(view, "hinted", hint ? topOf(view, hint.from, hint.size) : []);
    highlight(view, "hint-target", hint && hint.from !== "s" ? topOf(view, hint.to) : []);
    enable("hint", game.status === "playing" && !secret);
    byId("rescue").hidden = game.status !== "playing" || secret;
  });
  byId("hint").addEventListener("click", () => consult("hint"));
  byId("rescue").addEventListener("click", () => consult("rescue"));
}
