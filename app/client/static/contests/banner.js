/** A banner that tells a winner of a contest, and of each ruling, until they have read it or waved it away. */

import { request } from "../api/api.js";
import { dateInWords } from "../base/dates.js";
import { element, shape } from "../base/elements.js";
import { recall, remember } from "../base/options.js";
import { variantName } from "../base/variants.js";

/** @import { Notice } from "./types.js" */

/** By contest, how many rulings it had when its winner was last told of it. */
const SEEN = "contests";
const NEWS = { open: "is contested.", stands: "stands, a moderator has ruled:", void: "was ruled void:" };

/**
 * @param {string} contest Its id.
 * @param {number} rulings
 */
export function markSeen(contest, rulings) {
  remember(SEEN, { ...recall(SEEN), [contest]: rulings });
}

/**
 * One at a time, so that the banner stays small.
 * @param {Notice[]} contests
 */
export async function showContestBanner(contests) {
  const [news, ...others] = contests.filter(isUnseen);
  if (!news) return;
  const { id, variant, date, status, answered, rulings } = news;
  const contest = rulings ? await request("GET", `/contests/${id}`) : null;
  const day = dateInWords(date, { day: "numeric", month: "long" });
  const text = element(
    "p",
    { role: "status" },
    `Your ${variantName(variant)} win of ${day} ${NEWS[status]} `,
    element("bdi", {}, contest?.rulings.at(-1).reason ?? ""),
  );
  const link = element("a", { href: `/contests/${id}` }, answered || status === "stands" ? "Read" : "Answer");
  const cross = shape(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d: "M6 6l12 12M18 6 6 18" }),
  );
  const dismiss = element("button", { class: "quiet", "aria-label": "Dismiss" }, cross);
  const banner = element(
    "aside",
    { class: "contest-banner", "aria-label": "A contest of your win" },
    text,
    link,
    dismiss,
  );
  dismiss.addEventListener("click", () => {
    markSeen(id, rulings);
    banner.remove();
    showContestBanner(others).catch(() => null);
  });
  document.body.prepend(banner);
}

/** @param {Notice} contest */
function isUnseen({ id, answered, rulings }) {
  if (location.pathname === `/contests/${id}` || (answered && rulings === 0)) return false;
  return recall(SEEN)?.[id] !== rulings;
}
