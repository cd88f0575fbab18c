/** A card of figures for each variant that the player has played. */

import { byId, element } from "../base/elements.js";
import { variantName } from "../base/variants.js";
import { duration } from "../moves/words.js";

/** @import { Profile, Statistics } from "../api/types.js" */

/** @param {Profile} profile */
export function showStatistics({ statistics }) {
  const played = Object.entries(statistics).filter(([, figures]) => figures.played > 0);
  byId("statistics").replaceChildren(...played.map(([variant, figures]) => card(variant, figures)));
  byId("figures").hidden = played.length === 0;
}

/**
 * @param {string} variant
 * @param {Statistics} figures
 */
function card(variant, { played, won, streak, best_moves: moves, ...bests }) {
  // With only ranked wins, there is only the wall clock.
  const time = bests.best_played_ms ?? bests.best_time_ms;
  const figures = {
    Played: played.toLocaleString("en"),
    Won: won.toLocaleString("en"),
    "Wins in a row": streak.toLocaleString("en"),
    "Fewest moves": moves?.toLocaleString("en") ?? "–",
    "Best time": time === null ? "–" : duration(time),
  };
  const bar = element("div", { class: "rate" });
  bar.style.setProperty("--won", `${(100 * won) / played}%`);
  return element(
    "section",
    { class: "panel", "aria-label": variantName(variant) },
    element(
      "header",
      {},
      element("h3", {}, variantName(variant)),
      element("span", { class: "muted" }, `${Math.round((100 * won) / played)}% won`),
    ),
    bar,
    element(
      "dl",
      {},
      ...Object.entries(figures).map(([name, figure]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, figure)),
      ),
    ),
  );
}
