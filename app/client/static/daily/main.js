/** A day's page: the deal, the player's attempt at it, the leaderboard and the calendar. */

import { dayAfter } from "../base/dates.js";
import { byId } from "../base/elements.js";
import { read, sayFailure, whoIsHere } from "../base/loading.js";
import { ASK_AGAIN_MS } from "../rounds/deadlines.js";
import { showAttempt, showYesterday } from "./attempt.js";
import { Calendar } from "./calendar.js";
import { phaseOf, showDeal } from "./deal.js";
import { Leaderboard } from "./leaderboard.js";

/** @import { Profile } from "../api/types.js" */
/** @import { Days, Deal } from "./types.js" */

const SHUFFLING =
  "Shuffling: the solver is making sure that today's deal can be won. That takes a few seconds.";

const { variant, date } = byId("day").dataset;
const leaderboard = new Leaderboard();
const calendar = new Calendar();

async function showDay() {
  /** @type {Deal} */
  const deal = await read(`/daily/${variant}/${date}`, date === "today" ? SHUFFLING : "Fetching the deal.");
  /** @type {[Days, Profile | null]} */
  const [days, me] = await Promise.all([
    read(`/daily/${variant}?limit=2&after=${dayAfter(deal.date)}`),
    whoIsHere(),
  ]);
  const [day, before] = days.items;
  // By our clock it is midnight, but not yet by the server's.
  if (date === "today" && phaseOf(day) !== "open") setTimeout(refresh, ASK_AGAIN_MS);
  showDeal(day, refresh);
  showYesterday(before);
  await Promise.all([
    showAttempt(day, days.streak),
    leaderboard.show(day, me),
    calendar.show(day, days.streak),
  ]);
  byId("results").hidden = false;
}

function refresh() {
  showDay().catch(sayFailure);
}

refresh();
// Going back from the table can restore the page as it was before the game.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
