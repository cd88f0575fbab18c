/** The player's days in a row, and the days that have been dealt, a month at a time. */

import { dateInWords, dayAfter, today } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { read, sayFailure } from "../base/loading.js";

/** @import { Day, Days, Streak } from "./types.js" */

export class Calendar {
  /** @type {Day | null} */
  #chosen = null;
  /** The first day of the month that was last asked for. */
  #month = "";

  constructor() {
    for (const [id, step] of Object.entries({ "earlier-month": -1, "later-month": 31 })) {
      byId(id).addEventListener("click", () => {
        if (byId(id).ariaDisabled !== "true")
          this.#showMonth(firstOfMonth(dayAfter(this.#month, step))).catch(sayFailure);
      });
    }
  }

  /**
   * @param {Day} day
   * @param {Streak | null} streak
   */
  show(day, streak) {
    this.#chosen = day;
    byId("streak").textContent = String(streak?.current ?? 0);
    byId("best-streak").textContent = String(streak?.best ?? 0);
    return this.#showMonth(firstOfMonth(day.date));
  }

  /** @param {string} month */
  async #showMonth(month) {
    this.#month = month;
    const nextMonth = firstOfMonth(dayAfter(month, 31));
    byId("later-month").ariaDisabled = String(nextMonth > today());
    // One more than a month can hold, which tells whether there is an earlier one.
    /** @type {Days} */
    const { items } = await read(`/daily/${this.#chosen?.variant}?limit=32&after=${nextMonth}`);
    if (month !== this.#month) return;
    byId("earlier-month").ariaDisabled = String(!items.some(({ date }) => date < month));
    byId("month").textContent = dateInWords(month, { month: "long", year: "numeric" });

    const weeks = [];
    const sinceMonday = (new Date(month).getUTCDay() + 6) % 7;
    for (let monday = dayAfter(month, -sinceMonday); monday < nextMonth; monday = dayAfter(monday, 7)) {
      const dates = Array.from({ length: 7 }, (_, weekday) => dayAfter(monday, weekday));
      const cells = dates.map((date) =>
        element("td", {}, firstOfMonth(date) === month ? this.#square(date, items) : ""),
      );
      weeks.push(element("tr", {}, ...cells));
    }
    byId("weeks").replaceChildren(...weeks);
  }

  /**
   * @param {string} date
   * @param {Day[]} days
   */
  #square(date, days) {
    const [day, number] = [days.find((each) => each.date === date), String(Number(date.slice(8)))];
    if (!day) return element("span", {}, number);
    const outcome = day.replay && !day.void ? "won" : day.game ? "played" : "";
    const label = [dateInWords(date), date === today() && "today", outcome].filter(Boolean).join(", ");
    const square = element(
      "a",
      { href: `/daily/${day.variant}/${date}`, class: outcome, "aria-label": label },
      number,
    );
    if (date === this.#chosen?.date) square.ariaCurrent = "page";
    return square;
  }
}

/** @param {string} date */
function firstOfMonth(date) {
  return `${date.slice(0, 8)}01`;
}
