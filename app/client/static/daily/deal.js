/** The deal: its date, par and commitment, and a countdown by the server's clock to its next deadline. */

import { serverNow } from "../api/api.js";
import { dateInWords, dayAfter, hourInWords, timeInWords, today } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { duration } from "../moves/words.js";

/** @import { Day } from "./types.js" */

/** @typedef {"open" | "last hour" | "closed"} Phase In the last hour, ranked games end but don't begin. */

/** Our clock may be a little ahead of the server's, which then has to be asked again. */
export const ASK_AGAIN_MS = 1500;
let ticking = 0;

/**
 * @param {Day} day
 * @returns {Phase}
 */
export function phaseOf({ date, seed }) {
  if (seed !== null) return "closed";
  return today() > date ? "last hour" : "open";
}

/**
 * @param {Day} day
 * @param {() => void} onDeadline Called once, at midnight UTC or at the close, whichever is next.
 */
export function showDeal(day, onDeadline) {
  const phase = phaseOf(day);
  const [midnight, close] = [Date.parse(dayAfter(day.date)), Date.parse(day.closes_at)];
  byId("which").textContent = {
    open: "Today's deal",
    "last hour": "Yesterday's deal",
    closed: "Past daily deal",
  }[phase];
  byId("date").textContent = dateInWords(day.date, { dateStyle: "full" });
  byId("par").textContent = day.par.toLocaleString("en");
  byId("terms").hidden = false;
  const deadlines = {
    open: [
      deadline("Start a ranked game before", hourInWords(midnight)),
      deadline("The leaderboard closes", hourInWords(close)),
    ],
    "last hour": [
      deadline("Ranked starts ended", hourInWords(midnight)),
      deadline("The leaderboard closes", hourInWords(close)),
    ],
    closed: [deadline("The leaderboard closed", timeInWords(day.closes_at))],
  };
  byId("deadlines").replaceChildren(...deadlines[phase]);
  showCommitment(day);

  clearInterval(ticking);
  byId("countdown-label").textContent = countdownLabel(day, phase);
  const next = phase === "open" ? midnight : close;
  if (phase === "closed") byId("countdown").textContent = "Closed";
  else countDown(day.game?.status === "playing" ? close : next, next, onDeadline);
}

/**
 * @param {Day} day
 * @param {Phase} phase
 */
function countdownLabel({ game }, phase) {
  if (phase === "closed") return "The seed is public";
  if (game?.status === "playing") return "Left to finish";
  if (phase === "last hour") return "Until the close";
  return game ? "Until the next deal" : "Left to start";
}

/**
 * @param {string} what
 * @param {string} when
 */
function deadline(what, when) {
  return element("li", {}, `${what} `, element("b", {}, when));
}

/**
 * @param {number} end What matters to this player.
 * @param {number} next The day's next deadline, which may come first.
 * @param {() => void} onDeadline
 */
function countDown(end, next, onDeadline) {
  const notBefore = performance.now() + ASK_AGAIN_MS;
  function tick() {
    byId("countdown").textContent = duration(Math.ceil((end - serverNow()) / 1000) * 1000);
    if (serverNow() < next || performance.now() < notBefore) return;
    clearInterval(ticking);
    onDeadline();
  }
  ticking = setInterval(tick, 250);
  tick();
}

/** @param {Day} day */
function showCommitment({ variant, date, commitment, seed, closes_at: close }) {
  byId("commitment").textContent = commitment;
  byId("seed").replaceChildren(seed ? element("code", {}, seed) : `Secret until ${hourInWords(close)}`);
  byId("check-seed").hidden = !seed;
  byId("seed-command").textContent = seed && `printf '${variant}:${date}:${seed}' | sha256sum`;
}
