/** A league's rounds: the open ones, the next few and the latest, with the rest folded away. */

import { spanInWords } from "../base/dates.js";
import { byId, element, write } from "../base/elements.js";
import { link } from "../rounds/buttons.js";
import { timeLeft, waitFor } from "../rounds/deadlines.js";
import { showRows } from "./page.js";
import { gameInWords, nextDeadline, organises, phaseOf, roundPage } from "./words.js";

/** @import { League, Round } from "./types.js" */

const UNFOLDED = { open: Infinity, coming: 3, closed: 3 };

/**
 * @param {League} league
 * @param {Round[]} rounds
 * @param {() => void} onDeadline Called when one opens or closes.
 */
export function showRounds(league, rounds, onDeadline) {
  const byTime = rounds.toSorted((a, b) => nextDeadline(a) - nextDeadline(b));
  for (const [phase, unfolded] of Object.entries(UNFOLDED)) {
    const rows = byTime.filter((round) => phaseOf(round) === phase).map((round) => row(league, round));
    if (phase === "closed") rows.reverse();
    byId(`${phase}-rounds`).hidden = rows.length === 0;
    byId(`${phase}-more`).hidden = rows.length <= unfolded;
    write(`${phase}-count`, `${Math.max(0, rows.length - unfolded)} more`);
    showRows(`${phase}-first`, rows.slice(0, unfolded));
    showRows(`${phase}-rest`, rows.slice(unfolded));
  }
  byId("no-rounds").hidden = rounds.length > 0;
  write(
    "no-rounds",
    organises(league)
      ? "No round yet. Invite the members, then set the first."
      : "No round has been set yet.",
  );

  const next = byTime.find((round) => phaseOf(round) !== "closed");
  const open = byTime.filter((round) => phaseOf(round) === "open");
  waitFor(next ? nextDeadline(next) : Infinity, onDeadline, () => {
    for (const round of open) write(`left-${round.number}`, `${timeLeft(Date.parse(round.closes_at))} left`);
  });
}

/**
 * @param {League} league
 * @param {Round} round
 */
function row(league, round) {
  const { number, game } = round;
  const [page, phase] = [roundPage(league.id, number), phaseOf(round)];
  const what = element(
    "div",
    {},
    element("a", { href: page }, element("b", {}, `Round ${number}`)),
    ` ${gameInWords(round)}`,
    element("small", { class: "muted" }, spanInWords(round.opens_at, round.closes_at)),
  );
  if (phase === "coming") return element("li", {}, what);
  if (phase === "closed")
    return element("li", {}, what, element("small", { class: "muted" }, game ? "Played" : "Missed"));
  what.append(element("small", { id: `left-${number}`, class: "time-left" }));
  const waits = !game || (game.id && game.status === "playing");
  return element(
    "li",
    {},
    what,
    waits ? link(game ? "Resume" : "Play", page, "primary") : link("Watch", page),
  );
}
