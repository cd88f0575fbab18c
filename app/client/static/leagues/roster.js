/** A league's seats, and what an organiser can do with one. */

import { request } from "../api/api.js";
import { postOnce } from "../api/post-once.js";
import { ask, closeDialogs, openDialog } from "../base/dialogs.js";
import { byId, element, write } from "../base/elements.js";
import { nameTag, quoted } from "../base/names.js";
import { reportErrorsIn } from "../base/report-errors.js";
import { linkToCopy } from "./invitations.js";
import { LEAGUE, showRows } from "./page.js";
import { organises } from "./words.js";

/** @import { League, Seat } from "./types.js" */

const SEARCHED_FROM = 12;
const WHAT_REMOVING_DOES =
  "They can no longer see the league. Their games and points stay in view, and a new invitation gives them the same seat back.";

export class Roster {
  #sought = byId("find-member", HTMLInputElement);
  /** @type {League | undefined} */
  #league;
  #refresh;

  /** @param {() => Promise<void>} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
    this.#sought.addEventListener("input", () => this.#league && this.show(this.#league));
  }

  /** @param {League} league */
  show(league) {
    this.#league = league;
    const sought = this.#sought.value.trim().toLowerCase();
    const seats = league.seats.filter(({ player }) =>
      `${player.name} ${player.id}`.toLowerCase().includes(sought),
    );
    const manages = organises(league);
    byId("finding").hidden = league.seats.length < SEARCHED_FROM && !sought;
    showRows(
      "roster",
      seats.map((seat) => this.#row(seat, seat.id === league.your_seat, manages)),
    );
    byId("orphaned").hidden = league.seats.some(({ organiser, player }) => organiser && player.name !== null);
    byId("take-over").onclick = reportErrorsIn("roster-refusal", () => this.#appoint(league.your_seat, true));
  }

  /**
   * @param {Seat} seat
   * @param {boolean} own
   * @param {boolean} manages
   */
  #row(seat, own, manages) {
    const name = nameTag(seat.player);
    if (own) name.append(" ", element("span", { class: "badge good" }, "You"));
    if (seat.organiser) name.append(" ", element("span", { class: "badge muted" }, "Organiser"));
    const manage = element(
      "button",
      { "aria-label": `Manage ${seat.player.name ?? "a deleted player"}` },
      "Manage",
    );
    manage.addEventListener("click", () => this.#manage(seat));
    return element("li", {}, name, manages ? manage : "");
  }

  /** @param {Seat} seat */
  #manage(seat) {
    byId("seat-holder").replaceChildren(nameTag(seat.player));
    write("appoint", seat.organiser ? "Make an ordinary member" : "Make an organiser");
    for (const id of ["seat-refusal", "seat-copied"]) write(id, "");
    byId("hand-over-link").hidden = true;
    byId("appoint").onclick = reportErrorsIn("seat-refusal", () => this.#appoint(seat.id, !seat.organiser));
    byId("hand-over").onclick = reportErrorsIn("seat-refusal", () => this.#handOver(seat));
    byId("remove").onclick = reportErrorsIn("roster-refusal", () => this.#remove(seat));
    openDialog("seat");
  }

  /**
   * @param {string} seat Its id.
   * @param {boolean} organiser
   */
  async #appoint(seat, organiser) {
    await request("PATCH", `${LEAGUE}/seats/${seat}`, { organiser });
    await this.#showChange();
  }

  /** @param {Seat} seat */
  async #handOver({ id }) {
    const { url } = await postOnce(`${LEAGUE}/invitations`, { seat: id });
    const note = element(
      "p",
      { class: "note" },
      "Whoever uses this link gets the seat, and its holder loses it.",
    );
    byId("hand-over-link").replaceChildren(linkToCopy(url, "Hand-over link", "seat-copied"), note);
    byId("hand-over-link").hidden = false;
  }

  /** @param {Seat} seat */
  async #remove({ id, player }) {
    const who = player.name === null ? "this deleted player" : quoted(player.name);
    if (!(await ask(`Remove ${who}?`, WHAT_REMOVING_DOES, "Remove"))) return;
    await request("DELETE", `${LEAGUE}/seats/${id}`);
    await this.#showChange();
  }

  async #showChange() {
    closeDialogs();
    write("roster-refusal", "");
    await this.#refresh();
    byId("roster-title").focus();
  }
}
