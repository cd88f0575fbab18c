/** In the win dialog: an offer, made once, to save a link that brings the player's games back. */

import { request } from "../api/api.js";
import { byId, element } from "../base/elements.js";
import { recall, remember } from "../base/storage.js";

/** @import { Game } from "../api/types.js" */

/** The id of the player who has had the offer. */
const OFFERED = "way-back";

/**
 * A win is worth keeping if it is the player's own work. Someone with a second token has a way back already.
 * @param {string} id The player's.
 * @param {Pick<Game, "assisted" | "forked_from">} win
 */
export async function offerWayBack(id, win) {
  document.getElementById("way-back")?.remove();
  if (win.assisted || win.forked_from || recall(OFFERED) === id) return;
  const tokens = await request("GET", "/players/me/tokens").catch(() => null);
  if (tokens?.items.length !== 1) return;
  const offer = element(
    "p",
    { id: "way-back" },
    "Only this browser can reach your games. ",
    element("a", { href: "/me#save" }, "Save a way back in"),
  );
  byId("win-record").after(offer);
  // The offer counts as made once it has been on the screen.
  new IntersectionObserver(([sight]) => sight.isIntersecting && remember(OFFERED, id)).observe(offer);
}
