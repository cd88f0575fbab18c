/** Says that an audited win is contested, or how it was ruled on. */

import { byId } from "../base/elements.js";
import { STATUSES } from "../contests/status.js";

/** @param {import("./types.js").Audit} audit */
export function showContest({ contest }) {
  byId("contested").hidden = !contest;
  if (!contest) return;
  byId("contested").dataset.tone = STATUSES[contest.status].tone;
  byId("contested-text").textContent = STATUSES[contest.status].meaning;
  byId("contest-link", HTMLAnchorElement).href = `/contests/${contest.id}`;
}
