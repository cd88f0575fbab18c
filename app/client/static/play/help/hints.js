/** The two hints: the coach's, from the cards that have shown, and the solver's, which peeks at every card. */

import { byId, enable } from "../../base/elements.js";
import { say } from "../../base/notices.js";
import { DRAW, isSameBoard, parseMove } from "../../moves/notation.js";
import { moveInWords } from "../../moves/words.js";
import { highlight, previewMove, topOf } from "../highlights.js";
import { askForHelp } from "./asking.js";
import { rescue, sayDealIsLost } from "./rescue.js";

/** @import { Move } from "../../api/types.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{move: Move | null, draws: number, reason: string}} Advice */
/** @typedef {Advice & {verdict: string, deal_lost?: boolean, peek: boolean}} Hint */

/** @param {Table} table */
export function offerHints(table) {
  /** @type {Hint | undefined} */
  let last;

  /** @param {boolean} peek */
  async function askForHint(peek) {
    if (table.hint && !table.past && last?.peek === peek) return show(last);
    const answer = await askForHelp(table, "hint", { peek });
    if (!answer) return;
    // A hint for a position that the player has left would only mislead.
    if (!isSameBoard(answer.game.board, table.game.board)) return say("You played on before the hint came, so it isn't shown.");
    show((last = { ...answer, peek }));
    table.show();
  }

  /** @param {Hint} hint */
  function show({ verdict, move, draws, reason, deal_lost: dealLost, peek }) {
    if (move) {
      table.hint = move;
      previewMove(table.view, parseMove(move));
      // The reason for a draw says what to do as well.
      const what = move === DRAW ? "" : `${moveInWords(move, table.game.board)}. `;
      say(`${peek ? "Hint, from every card" : "Hint"}: ${what}${reason}.`, {
        "Play it": () => {
          for (let made = 0; made < Math.max(draws, 1); made++) table.play(move);
        },
      });
    } else if (dealLost) sayDealIsLost(table);
    else if (verdict === "lost") say("This position can't be won any more.", { Rescue: () => rescue(table) });
    else if (peek)
      say(
        "The solver found no answer in time. The game may still be winnable: play on, or ask again later.",
        {},
      );
    else say(`${reason}.`, { "Peek at every card": () => askForHint(true) });
  }

  table.on("changed", () => {
    const { view, game, secret } = table;
    const hint = table.hint && !table.past ? parseMove(table.hint) : null;
    highlight(view, "hinted", hint ? topOf(view, hint.from, hint.size) : []);
    highlight(view, "hint-target", hint && hint.from !== "s" ? topOf(view, hint.to) : []);
    enable("hint", game.status === "playing" && !secret);
    byId("peek").hidden = game.status !== "playing" || secret;
  });
  byId("hint").addEventListener("click", () => askForHint(false));
  byId("peek").addEventListener("click", () => askForHint(true));
}
