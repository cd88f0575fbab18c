/** The player's practice games of a day's deal: their best result, and the one left in play. */

import { byId, element } from "../base/elements.js";
import { count, duration } from "../moves/words.js";

/** @import { Day } from "./types.js" */

/** @param {Day} day */
export function showPractice({ practice: latest, best_practice: best, par }) {
  /** @type {(Node | string)[]} */
  const parts = [];
  if (best) {
    const help = best.assisted ? ", with help" : "";
    const result = `won in ${count(best.moves, "move")} (par ${par}), ${duration(best.played_ms)}${help}`;
    parts.push(`Your best practice game: ${result}. `, link(`/me/games/${best.id}`, "Replay it"));
  }
  if (latest?.status === "playing") {
    const text = `A practice game is in play, after ${count(latest.moves, "move")}. `;
    parts.push(best ? element("br") : "", text, link(`/?game=${latest.id}`, "Resume practice"));
  } else if (latest && !best) {
    parts.push(`You resigned your last practice game after ${count(latest.moves, "move")}.`);
  }
  byId("practice").replaceChildren(...parts);
  byId("practice").hidden = parts.length === 0;
}

/**
 * @param {string} href
 * @param {string} label
 */
function link(href, label) {
  return element("a", { href }, label);
}
