/** Renaming a league, closing it, and reopening it. */

import { request } from "../api/api.js";
import { closeDialogs, openDialog } from "../base/dialogs.js";
import { byId, write } from "../base/elements.js";
import { reportErrorsIn } from "../base/report-errors.js";
import { count } from "../moves/words.js";
import { acting, shown } from "./acting.js";
import { agreeToLoss } from "./loss.js";
import { LEAGUE } from "./page.js";
import { isAhead } from "./words.js";

const name = byId("new-name", HTMLInputElement);

export function offerSettings() {
  byId("open-settings").addEventListener("click", () => {
    name.value = shown.league.name;
    write("rename-refusal", "");
    openDialog("settings");
  });
  byId("rename-form").addEventListener("submit", reportErrorsIn("rename-refusal", rename));
  byId("close-league").addEventListener("click", acting(close));
  byId("reopen").addEventListener("click", acting(() => request("PATCH", LEAGUE, { closed: false })));
}

async function rename() {
  await request("PATCH", LEAGUE, { name: name.value });
  closeDialogs();
  await shown.refresh();
}

async function close() {
  const [ahead, { applicants }] = [shown.rounds.filter(isAhead), shown.league];
  const text = [
    "Its season ends, and it moves out of its members' lists. They can still read it, and you can reopen it.",
    ahead.length ? `This cancels the ${count(ahead.length, "round")} still to close, for good.` : "",
    applicants ? `It declines ${count(applicants, "applicant")}.` : "",
  ];
  if (!(await agreeToLoss(ahead, "Close this league?", "Close the league", text.join(" ")))) return;
  await request("PATCH", LEAGUE, { closed: true });
  closeDialogs();
}
