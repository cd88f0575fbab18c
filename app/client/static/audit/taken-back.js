/** Links to the moves that were taken back, which a replay's final line leaves out. */

import { byId, element } from "../base/elements.js";
import { History } from "../history/history.js";
import { count } from "../moves/words.js";
import { rangeInWords } from "./timing.js";

/** @import { GameEvent } from "../api/types.js" */
/** @import { GameRecord } from "./types.js" */

/**
 * Moves that were made one after another, and that aren't on the final line.
 * @typedef {object} Detour
 * @property {number} version Of its first move. A replay that opens there shows everything that was tried.
 * @property {number} from The number of that move on its line.
 * @property {number} moves
 */

const MOST_LINKS = 3;

/**
 * @param {GameRecord | null} record One that keeps to the rules.
 * @returns {Detour[]} The longest first.
 */
export function detoursOf(record) {
  const history = new History("");
  history.add(/** @type {GameEvent[]} */ (record?.events ?? []));
  const kept = new Set(history.line().map(({ version }) => version));
  /** @type {Detour[]} */
  const detours = [];
  for (const { version, type } of history.events) {
    if (type !== "moved" || kept.has(version)) continue;
    const last = detours.at(-1);
    if (last && last.version + last.moves === version) last.moves++;
    else detours.push({ version, from: history.positionAt(version).depth, moves: 1 });
  }
  return detours.sort((one, other) => other.moves - one.moves);
}

/**
 * @param {Detour[]} detours
 * @param {string} replay Its address.
 */
export function linkDetours(detours, replay) {
  const items = detours.slice(0, MOST_LINKS).map(({ version, from, moves }) => {
    const words = `${moves > 1 ? "Moves" : "Move"} ${rangeInWords({ first: from, last: from + moves - 1 })}`;
    return element("li", {}, element("a", { href: `${replay}?at=${version}` }, words));
  });
  if (detours.length > MOST_LINKS)
    items.push(element("li", {}, `and ${count(detours.length - MOST_LINKS, "other place")}`));
  byId("detours").replaceChildren(...items);
  byId("taken-back").hidden = detours.length === 0;
}
