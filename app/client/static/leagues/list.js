/** `/leagues`: the player's leagues with the rounds that wait in each, and making a new one. */

import { postOnce } from "../api/post-once.js";
import { timeInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { sayFailure } from "../base/loading.js";
import { reportErrorsIn } from "../base/report-errors.js";
import { link } from "../rounds/buttons.js";
import { suggestName, takeName } from "./own-name.js";
import { readAll, whoIsHere } from "./page.js";
import { leagueInWords, roundPage } from "./words.js";

/** @import { League, WaitingRound } from "./types.js" */

async function showLeagues() {
  const me = await whoIsHere();
  /** @type {League[]} */
  const leagues = me ? await readAll("/leagues") : [];
  const waitingIn = (/** @type {League} */ { id }) =>
    me?.waiting_rounds.filter(({ league }) => league.id === id) ?? [];
  leagues.sort((a, b) => waitingIn(b).length - waitingIn(a).length || a.name.localeCompare(b.name));
  byId("your-leagues").replaceChildren(...leagues.map((league) => row(league, waitingIn(league))));
  byId("your-leagues").hidden = leagues.length === 0;
  suggestName(me?.name);
  byId("league-page").hidden = false;
}

/**
 * @param {League} league
 * @param {WaitingRound[]} waiting
 */
function row(league, waiting) {
  const name = element("a", { href: `/leagues/${league.id}` }, element("bdi", {}, league.name));
  return element(
    "li",
    { class: "panel" },
    element("h2", { class: "league-name" }, name),
    element("p", { class: "note muted" }, leagueInWords(league)),
    ...waiting.map(({ number, closes_at: close, begun }) =>
      element(
        "p",
        { class: "callout" },
        element("span", {}, element("b", {}, `Round ${number} is waiting`), ` until ${timeInWords(close)}`),
        link(begun ? "Resume" : "Play", roundPage(league.id, number), "primary"),
      ),
    ),
  );
}

async function found() {
  await takeName();
  const league = await postOnce("/leagues", { name: byId("league-name", HTMLInputElement).value });
  location.assign(`/leagues/${league.id}`);
}

byId("found").addEventListener("submit", reportErrorsIn("found-refusal", found));
// A page that the browser kept lacks the league that was just made, and the round that was just played.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
showLeagues().catch(sayFailure);
