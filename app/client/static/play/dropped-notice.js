/** Names every step that was shown and couldn't be stored. The notice stays until it is dismissed. */

import { byId } from "../base/elements.js";
import { notice } from "../base/notices.js";
import { VARIANTS } from "../base/variants.js";
import { count } from "../moves/words.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function showDropped(table) {
  table.on("dropped", (steps, reason, game) => {
    const where = game.id === table.game.id ? "" : ` in your other game of ${VARIANTS[game.variant].name}`;
    const what = steps.length === 1 ? "1 move wasn't made" : `${count(steps.length, "move")} weren't made`;
    const shown = notice(`${what}${where}: ${listInWords(steps)}. ${reason}`, { OK: () => shown.remove() });
    byId("dropped").append(shown);
  });
}

/**
 * "Undo; Draw from the stock (3 times)"
 * @param {{words: string}[]} steps
 */
function listInWords(steps) {
  /** @type {{words: string, times: number}[]} */
  const runs = [];
  for (const { words } of steps) {
    const last = runs.at(-1);
    if (last?.words === words) last.times++;
    else runs.push({ words, times: 1 });
  }
  return runs.map(({ words, times }) => (times > 1 ? `${words} (${times} times)` : words)).join("; ");
}
