/** `/leagues/{id}/rounds/{number}`: a round's deal, the member's game of it, and its leaderboard. */

import { timeInWords } from "../base/dates.js";
import { byId, write } from "../base/elements.js";
import { read } from "../base/loading.js";
import { showCommitment } from "../rounds/commitment.js";
import { countDown, deadline, stopCountdown } from "../rounds/deadlines.js";
import { offerSeal } from "../rounds/seal.js";
import { showAttempt, showResult } from "./attempt.js";
import { showLeaderboard } from "./leaderboard.js";
import { stopWatching, watch } from "./live.js";
import { LEAGUE, onReturn, readAll, showLeagueName, showToMembers } from "./page.js";
import { gameInWords, nextDeadline, phaseOf } from "./words.js";

/** @import { Attempt, League, Round } from "./types.js" */

const ROUND = `${LEAGUE}/rounds/${byId("league-page").dataset.number}`;
let latest = 0;

async function showRound() {
  const asked = ++latest;
  stopWatching();
  /** @type {[League, Round]} */
  const [league, round] = await Promise.all([read(LEAGUE), read(ROUND, "Fetching the round.")]);
  // Read after the round, so that a round that has closed is shown with its last moves.
  /** @type {Attempt[]} */
  const attempts = await readAll(`${ROUND}/leaderboard`);
  if (asked !== latest) return;

  /** @param {Attempt[]} found */
  function showPlaces(found) {
    showLeaderboard(league, round, found);
    showResult(round, ownAmong(found));
  }
  const ownAmong = (/** @type {Attempt[]} */ found) => found.find(({ seat }) => seat === league.your_seat);

  document.title = `Round ${round.number} · ${league.name}`;
  showLeagueName(league);
  showDeal(league, round);
  showAttempt(ROUND, round, ownAmong(attempts));
  showPlaces(attempts);
  if (phaseOf(round) === "open") watch(`${ROUND}/leaderboard`, attempts, showPlaces);
}

/**
 * @param {League} league
 * @param {Round} round
 */
function showDeal(league, round) {
  const phase = phaseOf(round);
  const close = timeInWords(round.closes_at);
  write("which", { coming: "Coming up", open: "Open now", closed: "Past round" }[phase]);
  write("date", gameInWords(round));
  write("par", round.par.toLocaleString("en"));
  byId("deadlines").replaceChildren(
    deadline(phase === "coming" ? "Opens" : "Opened", timeInWords(round.opens_at)),
    deadline(phase === "closed" ? "Closed" : "Closes", close),
  );
  showCommitment(round, `${league.id}:${round.number}`, close);
  write(
    "countdown-label",
    { coming: "Until it opens", open: "Until the close", closed: "The seed is out" }[phase],
  );
  if (phase !== "closed") return countDown(nextDeadline(round), nextDeadline(round), refresh);
  stopCountdown();
  write("countdown", "Closed");
}

function refresh() {
  return showToMembers(showRound);
}

onReturn(refresh);
refresh();
offerSeal();
