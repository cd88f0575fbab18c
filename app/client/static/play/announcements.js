/** A change on the table, in words for a screen reader. */

import { announce } from "../base/notices.js";
import { cardAt, parseMove, pilesOf } from "../moves/notation.js";
import { count, moveInWords, pileName } from "../moves/words.js";
import { cardName } from "../rules/cards.js";

/** @import { Board, Move } from "../api/types.js" */

/**
 * Announces what was done, and the top card of every other pile that it changed.
 * @param {Move[] | string} done
 * @param {Board} before
 * @param {Board} after
 */
export function announceChange(done, before, after) {
  const target = typeof done === "string" || done[0] === "s" ? null : parseMove(done[0]).to;
  const news = Object.entries(pilesOf(after))
    .filter(
      ([name, pile]) =>
        name !== target && name !== "s" && JSON.stringify(pile) !== JSON.stringify(pilesOf(before)[name]),
    )
    .map(
      ([name, { size }]) =>
        `${pileName(name)} ${size ? `shows ${cardName(cardAt(after, name))}` : "is empty"}`,
    );
  const what =
    typeof done === "string"
      ? done
      : done.length > 1
        ? count(done.length, "draw")
        : moveInWords(done[0], before);
  announce(`${[what, ...news].join("; ")}.`);
}
