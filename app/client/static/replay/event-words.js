/** What happened at a version, in words. */

import { DRAW, cardAt, parseMove } from "../moves/notation.js";
import { moveInWords } from "../moves/words.js";
import { cardName } from "../rules/cards.js";

/** @import { Viewer } from "./viewer.js" */

/**
 * A move names its card once the boards around it have been fetched. Until then, one is `missing`.
 * @param {Viewer} viewer
 * @param {number} version
 * @returns {{words: string, card?: string | null, missing?: number}}
 */
export function eventInWords({ history, frames }, version) {
  const { type, data } = history.events[version - 1];
  if (data.move) {
    const [before, after] = [frames.known(version - 1), frames.known(version)];
    if (!before || !after) return { words: moveInWords(data.move), missing: before ? version : version - 1 };
    const words = moveInWords(data.move, before);
    const { from, size } = parseMove(data.move);
    if (data.move !== DRAW) return { words, card: cardAt(before, from, size) };
    return { words: after.waste.size > 0 ? `Draw: ${cardName(cardAt(after, "w"))}` : words };
  }
  if (type === "dealt") return { words: "The cards are dealt" };
  if (type === "resigned") return { words: "Resigned" };
  if (type === "hinted") return { words: data.kind === "rescue" ? "Asked for a rescue" : "Asked for a hint" };
  const [left, reached] = [history.positionAt(version - 1), history.positionAt(version)];
  const verb = left.parent === reached ? "Undo" : reached.parent === left ? "Redo" : "Jump";
  return { words: `${verb} to ${placeInWords(reached.depth)}` };
}

/**
 * "the deal", "move 12"
 * @param {number} depth
 */
export function placeInWords(depth) {
  return depth === 0 ? "the deal" : `move ${depth.toLocaleString("en")}`;
}
