/** How a player is named in public. */

import { element } from "./elements.js";

/** @import { Player } from "../api/types.js" */

const SHORT_ID = 6;

/**
 * Anyone can take any name, so the start of the id stands beside it.
 * @param {Player} player
 */
export function nameTag({ id, name }) {
  const who = name === null ? element("i", { class: "muted" }, "Deleted player") : element("bdi", {}, name);
  return element(
    "span",
    { class: "name-tag" },
    who,
    " ",
    element("code", { title: `Player ${id}` }, id.slice(0, SHORT_ID)),
  );
}

/**
 * A name in plain text. The marks around it do what <bdi> does.
 * @param {string | null} name
 */
export function quoted(name) {
  return `“\u2068${name}\u2069”`;
}
