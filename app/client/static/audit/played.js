/** How a game was played: each fact, and a ranked win's moves beside those of others. */

import { byId, element } from "../base/elements.js";
import { factsOf } from "./facts.js";

/** @import { Fact } from "./facts.js" */
/** @import { Audit, RankedWin } from "./types.js" */

/**
 * @param {Audit} audit
 * @param {boolean} embargoed
 */
export function showPlayed({ evidence, marks, status }, embargoed) {
  byId("played").hidden = !evidence;
  if (!evidence) return;
  const marked = new Set(marks.map(({ name }) => name));
  byId("facts").replaceChildren(...factsOf(evidence).map((fact) => factItem(fact, marked.has(fact.name))));
  const win = evidence.ranked_win;
  if (win) byId("facts").querySelector("[data-fact=length] h3")?.after(comparison(evidence.moves, win));
  byId("played-later").hidden = !(embargoed && status === "won");
}

/**
 * @param {Fact} fact
 * @param {boolean} marked
 */
function factItem({ name, says, meaning }, marked) {
  return element(
    "li",
    { "data-fact": name, ...(marked && { "data-tone": "warn" }) },
    element("h3", {}, says),
    meaning ? element("p", { class: "muted" }, meaning) : "",
  );
}

/**
 * @param {number} own
 * @param {RankedWin} win
 */
function comparison(own, { par, coach, field }) {
  /** @type {[string, number | string][]} */
  const rows = [
    ["This win", own],
    ["Par, seeing every card", par],
    ["The coach, without peeking", coach ? (coach.won ? coach.moves : "Didn't win") : "Not played yet"],
  ];
  if (!field) rows.push(["Other wins", "None"]);
  else if (field.wins === 1) rows.push(["The only other win", field.median_moves]);
  else
    rows.push(
      [`Shortest of ${field.wins} other wins`, field.fewest_moves],
      ["Typical of those", field.median_moves],
    );
  const longest = Math.max(...rows.map(([, moves]) => Number(moves) || 0));
  const bars = rows.map(([label, moves]) => {
    const bar = element("dd", {}, moves.toLocaleString("en"));
    if (typeof moves === "number") bar.style.setProperty("--share", String(moves / longest));
    else bar.className = "no-bar";
    return element("div", {}, element("dt", {}, label), bar);
  });
  return element("dl", { class: "bars" }, ...bars);
}
