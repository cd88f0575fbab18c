/** `/join#code`: what an invitation is to, and using it. The code follows a #, so that no log holds it. */

import { Problem, request } from "../api/api.js";
import { postOnce } from "../api/post-once.js";
import { byId, write } from "../base/elements.js";
import { sayFailure, untilAnswered } from "../base/loading.js";
import { quoted } from "../base/names.js";
import { reportErrorsIn } from "../base/report-errors.js";
import { suggestName, takeName } from "./own-name.js";
import { readAll, showClosedDoor, showLeagueName, whoIsHere } from "./page.js";

/** @import { Invitation, League } from "./types.js" */

/** A chat or a mail may take the full stop after a link for a part of it. */
const code = /[a-z0-9]*/.exec(location.hash.slice(1).toLowerCase())?.[0] ?? "";

async function showInvitation() {
  if (!code)
    return showClosedDoor("This link is incomplete", "Open the whole link, with all that follows its #.");
  const me = await whoIsHere();
  /** @type {[Invitation | null, League[]]} */
  const [invitation, leagues] = await Promise.all([lookUp(), me ? readAll("/leagues") : []]);
  const own = leagues.find(({ id }) => code.startsWith(id));
  if (own && !invitation) return location.replace(`/leagues/${own.id}`);
  if (!invitation) {
    const text = "It has been used or has lapsed, or part of it is missing. Ask an organiser for another.";
    return showClosedDoor("This invitation no longer works", text);
  }
  showLeagueName(invitation.league);
  if (own) showMember(own);
  else showOffer(invitation, me?.name);
  byId("league-page").hidden = false;
}

/** @returns {Promise<Invitation | null>} */
async function lookUp() {
  try {
    return await untilAnswered(() => request("POST", "/invitations/lookup", { code }));
  } catch (error) {
    if (error instanceof Problem && error.status === 404) return null;
    throw error;
  }
}

/** @param {League} league */
function showMember({ id }) {
  write("offer-title", "You are a member already");
  write("offer", "This link is still unused, so it works for whoever it was meant for.");
  byId("join").hidden = true;
  Object.assign(byId("to-league"), { hidden: false, href: `/leagues/${id}` });
}

/**
 * @param {Invitation} invitation
 * @param {string} [name] The player's, unless they are new here.
 */
function showOffer({ seat_of: holder }, name) {
  const seat = `the seat of ${holder?.name ? quoted(holder.name) : "a deleted player"}`;
  write("offer-title", holder ? "A seat is handed to you" : "A seat is waiting for you");
  write(
    "offer",
    holder
      ? `You take over ${seat}, with its points. A round that it has played can't be played again.`
      : "There is no sign-up: this browser keeps your seat.",
  );
  write("accept", holder ? "Take the seat" : "Join the league");
  suggestName(holder?.name ?? name);
}

/** The name comes first, so that one that is refused uses up no invitation. */
async function join() {
  await takeName();
  const league = await postOnce("/memberships", { code });
  location.replace(`/leagues/${league.id}`);
}

byId("join").addEventListener("submit", reportErrorsIn("join-refusal", join));
addEventListener("hashchange", () => location.reload());
showInvitation().catch(sayFailure);
