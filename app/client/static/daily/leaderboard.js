/** A day's wins, a page at a time, with the player's own place always in view. */

import { inWords } from "../api/api.js";
import { hourInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { read } from "../base/loading.js";
import { resetNameButton } from "../contests/moderator-buttons.js";
import { duration } from "../moves/words.js";
import { placeRow, replayLinks } from "../rounds/places.js";
import { offerSeal } from "../rounds/seal.js";

/** @import { Profile } from "../api/types.js" */
/** @import { Day, Entry, Places } from "./types.js" */

const PAGE = 20;

export class Leaderboard {
  #form = byId("ranking", HTMLFormElement);
  /** @type {{day: Day, me: Profile | null} | null} */
  #shown = null;
  /**
   * The cursors that led to the page on show.
   * @type {string[]}
   */
  #cursors = [];
  /** @type {string | null} */
  #next = null;
  #latest = 0;

  constructor() {
    offerSeal();
    const asked = new URLSearchParams(location.search);
    this.#form.by.value = asked.get("by") === "time" ? "time" : "moves";
    this.#form.clean.checked = asked.get("clean") === "true";
    this.#form.addEventListener("change", () => {
      history.replaceState(null, "", `?${this.#query()}`);
      // The rows on show are in the old order, and on a bad line the new one may be long in coming.
      byId("places-frame").hidden = byId("pages").hidden = true;
      byId("no-entries").hidden = false;
      byId("no-entries").textContent = "Fetching the places in this order…";
      this.#load([]);
    });
    byId("previous-page").addEventListener(
      "click",
      () => this.#cursors.length && this.#openPage(this.#cursors.slice(0, -1)),
    );
    byId("next-page").addEventListener(
      "click",
      () => this.#next && this.#openPage([...this.#cursors, this.#next]),
    );
  }

  /**
   * @param {Day} day
   * @param {Profile | null} me
   */
  show(day, me) {
    this.#shown = { day, me };
    byId("embargo").textContent = day.seed
      ? "Anyone can replay and audit these games, and contest a win from its audit."
      : `Other players' replays and audits open at the close, ${hourInWords(day.closes_at)}.`;
    byId("sealed").hidden = !day.seed;
    byId("seal", HTMLAnchorElement).href = `/api/v1/daily/${day.variant}/${day.date}/seal`;
    return this.#load([]);
  }

  #query() {
    return new URLSearchParams({
      by: this.#form.by.value,
      ...(this.#form.clean.checked && { clean: "true" }),
    });
  }

  /**
   * The buttons are at the foot of a page, and the next is read from its top.
   * @param {string[]} cursors
   */
  async #openPage(cursors) {
    await this.#load(cursors);
    byId("leaderboard-title").focus();
  }

  /** @param {string[]} cursors */
  async #load(cursors) {
    if (!this.#shown) return;
    const { day } = this.#shown;
    const [asked, after] = [++this.#latest, cursors.length ? `&after=${cursors.at(-1)}` : ""];
    byId("leaderboard-trouble").textContent = "";
    try {
      const places = await read(
        `/daily/${day.variant}/${day.date}/leaderboard?${this.#query()}&limit=${PAGE}${after}`,
      );
      if (asked !== this.#latest) return;
      [this.#cursors, this.#next] = [cursors, places.next];
      this.#draw(places, day);
    } catch (error) {
      byId("no-entries").hidden = true;
      byId("leaderboard-trouble").textContent = inWords(error);
    }
  }

  /**
   * @param {Places} places
   * @param {Day} day
   */
  #draw({ items, you }, day) {
    const row = (/** @type {Entry} */ entry) => this.#row(entry, entry.replay === you?.replay, day);
    byId("entries").replaceChildren(...items.map(row));
    byId("own-place").replaceChildren(
      ...(you && !items.some(({ replay }) => replay === you.replay) ? [row(you)] : []),
    );
    byId("places").dataset.by = this.#form.by.value;
    byId("places-frame").hidden = items.length === 0;
    byId("no-entries").hidden = items.length > 0;
    const how = this.#form.clean.checked ? " with no undo" : "";
    byId("no-entries").textContent = day.seed
      ? `No ranked win${how} stands for this day.`
      : `Nobody has won${how} yet.`;
    byId("pages").hidden = !this.#next && this.#cursors.length === 0;
    byId("page-ranks").textContent = items.length ? `Places ${items[0].rank} to ${items.at(-1)?.rank}` : "";
    byId("previous-page").ariaDisabled = String(this.#cursors.length === 0);
    byId("next-page").ariaDisabled = String(!this.#next);
  }

  /**
   * @param {Entry} entry
   * @param {boolean} own
   * @param {Day} day
   */
  #row(entry, own, day) {
    const { player, moves, elapsed_ms: elapsed, rewinds } = entry;
    const links = element("span", { class: "links" }, ...(own || day.seed ? replayLinks(entry) : []));
    if (this.#shown?.me?.moderator && !own && player.name !== null) {
      links.append(resetNameButton(player, () => this.#load(this.#cursors)));
    }
    return placeRow(entry, own, [links], [moves, duration(elapsed), rewinds]);
  }
}
