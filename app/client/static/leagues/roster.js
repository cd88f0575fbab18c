/** A league's seats, and what an organiser can do with one. */

import { request } from "../api/api.js";
import { postOnce } from "../api/post-once.js";
import { ask, closeDialogs, openDialog } from "../base/dialogs.js";
import { byId, element, write } from "../base/elements.js";
import { nameTag, quoted } from "../base/names.js";
import { acting, seatWith, shown } from "./acting.js";
import { keepLink, linkToCopy } from "./invitations.js";
import { LEAGUE, showRows } from "./page.js";
import { marksOf, organises, phaseOf } from "./words.js";

/** @import { Seat } from "./types.js" */

const SEARCHED_FROM = 12;
const sought = byId("find-member", HTMLInputElement);
/** The id of the seat in the dialog. */
let managed = "";

export function offerRoster() {
  sought.addEventListener("input", showRoster);
  const takeOver = () => request("PATCH", `${LEAGUE}/seats/${shown.league.your_seat}`, { organiser: true });
  byId("take-over").addEventListener("click", acting(takeOver));
  for (const [id, act] of Object.entries({ appoint, "hand-over": handOver, "reset-name": resetName, remove }))
    byId(id).addEventListener(
      "click",
      acting(() => act(seatWith(managed))),
    );
}

export function showRoster() {
  const { seats, former_seats: former } = shown.league;
  const words = sought.value.trim().toLowerCase();
  const rows = (/** @type {Seat[]} */ some) =>
    some.filter(({ player }) => `${player.name} ${player.id}`.toLowerCase().includes(words)).map(row);
  byId("finding").hidden = seats.length < SEARCHED_FROM && !words;
  showRows("roster", rows(seats));
  showRows("former-roster", rows(former));
  byId("former").hidden = former.length === 0;
  byId("orphaned").hidden = seats.some(canOrganise);
}

/**
 * Says what the seat's holder and the league would lose.
 * @param {string} id The seat's.
 * @param {string} yes
 */
export function confirmHandOver(id, yes) {
  const seat = seatWith(id);
  const isOwn = id === shown.league.your_seat;
  const isRoundOpen = shown.rounds.some((round) => phaseOf(round) === "open");
  const text = [
    `Its new holder gets its points${seat.organiser ? ", and is an organiser" : ""}.`,
    isOwn
      ? "You lose it, and can no longer see the league."
      : seat.removed
        ? ""
        : `${who(seat)} loses it on every device, and their passkey no longer opens it. If they can sign in, that is the better way.`,
    seat.playing
      ? "\n\nIt has a game in play. That game stops where it is, and the new holder can't resume it or start another."
      : isRoundOpen
        ? "\n\nA round is open. A game that the seat has begun by then stops where it is, and there is no second."
        : "",
  ];
  return ask(isOwn ? "Hand over your own seat?" : `Hand over the seat of ${who(seat)}?`, text.join(" "), yes);
}

/**
 * What giving up a seat or an office leaves behind, if that matters.
 * @param {Seat} seat
 */
export function officeInWords(seat) {
  const others = shown.league.seats.filter((each) => each.id !== seat.id && canOrganise(each)).length;
  if (!seat.organiser) return "";
  const links = "The invitations and group links that this seat made stop working.";
  if (others === 0) return `${links} No organiser would be left, so any member could take over.`;
  return others === 1
    ? `${links} One organiser is left, and nobody can rule on that one's own wins or complaints.`
    : links;
}

/**
 * The server refuses this too. Said here, it spares a warning of what can't happen.
 * @param {Seat} seat
 */
export function isOnlyOrganiser(seat) {
  return seat.organiser && shown.league.seats.filter(({ organiser }) => organiser).length === 1;
}

/** @param {Seat} seat */
function canOrganise({ organiser, player }) {
  return organiser && player.name !== null;
}

/** @param {Seat} seat */
function who({ player }) {
  return player.name === null ? "a deleted player" : quoted(player.name);
}

/** @param {Seat} seat */
function row(seat) {
  const name = nameTag(seat.player);
  if (seat.id === shown.league.your_seat) name.append(" ", element("span", { class: "badge good" }, "You"));
  if (seat.organiser) name.append(" ", element("span", { class: "badge muted" }, "Organiser"));
  name.append(" ", ...marksOf(seat));
  const manage = element("button", { "aria-label": `Manage ${seat.player.name ?? "a deleted player"}` }, "Manage");
  manage.addEventListener("click", () => openSeat(seatWith(seat.id)));
  return element("li", { "data-id": seat.id }, name, organises(shown.league) ? manage : "");
}

/** @param {Seat} seat */
function openSeat(seat) {
  const isOwn = seat.id === shown.league.your_seat;
  managed = seat.id;
  byId("seat-holder").replaceChildren(nameTag(seat.player));
  write("appoint", !seat.organiser ? "Make an organiser" : isOwn ? "Step down" : "Make an ordinary member");
  const offered = {
    appoint: !seat.removed,
    "reset-name": !isOwn && seat.player.name !== null,
    remove: !isOwn && !seat.removed,
  };
  for (const [id, applies] of Object.entries(offered)) byId(id).parentElement?.toggleAttribute("hidden", !applies);
  byId("hand-over-link").replaceChildren();
  openDialog("seat");
}

/** @param {Seat} seat */
async function appoint(seat) {
  if (seat.organiser && !isOnlyOrganiser(seat)) {
    const isOwn = seat.id === shown.league.your_seat;
    const title = isOwn ? "Step down as an organiser?" : `Make ${who(seat)} an ordinary member?`;
    const text = `${isOwn ? "Only another organiser can appoint you again. " : ""}${officeInWords(seat)}`;
    if (!(await ask(title, text, isOwn ? "Step down" : "Make an ordinary member"))) return;
  }
  await request("PATCH", `${LEAGUE}/seats/${seat.id}`, { organiser: !seat.organiser });
  closeSeat();
}

/** @param {Seat} seat */
async function handOver({ id }) {
  if (!(await confirmHandOver(id, "Make the link"))) return;
  const invitation = await postOnce(`${LEAGUE}/invitations`, { seat: id });
  keepLink(invitation);
  // The dialog may have been closed meanwhile, or opened for another seat.
  if (managed !== id || !byId("seat", HTMLDialogElement).open) openSeat(seatWith(id));
  const note = element(
    "p",
    { class: "note" },
    "Nothing changes until someone uses it. You can withdraw it under Invite.",
  );
  byId("hand-over-link").replaceChildren(linkToCopy(invitation.url, "Hand-over link"), note);
}

/** @param {Seat} seat */
async function resetName(seat) {
  const text =
    "In this league they get a friendly name, and are asked to choose another. Every member can see that you reset it.";
  if (!(await ask(`Reset the name ${who(seat)}?`, text, "Reset the name"))) return;
  await request("DELETE", `${LEAGUE}/seats/${seat.id}/name`);
  closeSeat();
}

/** @param {Seat} seat */
async function remove(seat) {
  const text = [
    "They can no longer see the league. Their games and points stay in view, and a new invitation gives them the same seat back.",
    seat.playing ? "Their game in play stops where it is, unless they are back before its round closes." : "",
    officeInWords(seat),
  ];
  if (!(await ask(`Remove ${who(seat)}?`, text.join(" "), "Remove"))) return;
  await request("DELETE", `${LEAGUE}/seats/${seat.id}`);
  closeSeat();
}

function closeSeat() {
  closeDialogs();
  byId("roster-title").focus();
}
