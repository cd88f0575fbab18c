/** `/leagues/{id}`: a league's rounds, standings, roster and contests. */

import { request } from "../api/api.js";
import { closeDialogs, openDialog } from "../base/dialogs.js";
import { byId, write } from "../base/elements.js";
import { read } from "../base/loading.js";
import { reportErrorsIn } from "../base/report-errors.js";
import { showChanges, showContests } from "./logs.js";
import { offerInvitations } from "./invitations.js";
import { LEAGUE, onReturn, readAll, showLeagueName, showToMembers } from "./page.js";
import { Roster } from "./roster.js";
import { showRounds } from "./round-list.js";
import { offerSeasons } from "./season-form.js";
import { showStandings } from "./standings.js";
import { leagueInWords, organises } from "./words.js";

/** @import { League, Round, Standing } from "./types.js" */

const roster = new Roster(refresh);
const newName = byId("new-name", HTMLInputElement);
/** @type {Round[]} */
let knownRounds = [];
let latest = 0;

async function showLeague() {
  const asked = ++latest;
  /** @type {League} */
  const league = await read(LEAGUE, "Fetching the league.");
  /** @type {[Round[], Standing[], void, void]} */
  const [rounds, standings] = await Promise.all([
    readAll(`${LEAGUE}/rounds`),
    readAll(`${LEAGUE}/standings`),
    showChanges(),
    showContests(league),
  ]);
  if (asked !== latest) return;
  knownRounds = rounds;
  document.title = `${league.name} · Canfield`;
  showLeagueName(league);
  write("league-facts", leagueInWords(league));
  byId("organising").hidden = !organises(league);
  newName.defaultValue = league.name;
  showRounds(league, rounds, refresh);
  showStandings(league, standings);
  roster.show(league);
}

function refresh() {
  return showToMembers(showLeague);
}

async function rename() {
  await request("PATCH", LEAGUE, { name: newName.value });
  closeDialogs();
  await refresh();
}

byId("open-rename").addEventListener("click", () => {
  byId("rename-form", HTMLFormElement).reset();
  openDialog("rename");
  newName.focus();
});
byId("rename-form").addEventListener("submit", reportErrorsIn("rename-refusal", rename));
offerInvitations();
offerSeasons(() => knownRounds, refresh);
onReturn(refresh);
refresh();
