/** A day's wins, a page at a time, with the player's own place always in view. */

import { inWords } from "../api/api.js";
import { hourInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { nameTag } from "../base/names.js";
import { read } from "../base/loading.js";
import { resetNameButton } from "../contests/moderator-buttons.js";
import { duration } from "../moves/words.js";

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
  #row({ rank, player, moves, elapsed_ms: elapsed, rewinds, replay }, own, day) {
    const links = element("span", { class: "links" });
    if (own || day.seed) {
      links.append(
        element("a", { href: `/r/${replay}`, "aria-label": `Replay of place ${rank}` }, "Replay"),
        element("a", { href: `/r/${replay}/audit`, "aria-label": `Audit of place ${rank}` }, "Audit"),
      );
    }
    if (this.#shown?.me?.moderator && !own && player.name !== null) {
      links.append(resetNameButton(player, () => this.#load(this.#cursors)));
    }
    const name = nameTag(player);
    if (own) name.append(" ", element("span", { class: "badge good" }, "You"));
    return element(
      "tr",
      own ? { "aria-current": "true" } : {},
      element(
        "td",
        {},
        element("span", { class: "place", "data-rank": String(rank) }, rank.toLocaleString("en")),
      ),
      element("th", { scope: "row" }, element("div", {}, name, links)),
      ...[moves.toLocaleString("en"), duration(elapsed), rewinds.toLocaleString("en")].map((figure) =>
        element("td", {}, figure),
      ),
    );
  }
}
