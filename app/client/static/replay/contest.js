/** Says so where the win being watched was contested, or ruled void. */

import { byId, write } from "../base/elements.js";
import { STATUSES } from "../contests/status.js";

/** @param {import("../api/types.js").Game} game */
export function showContest({ contest }) {
  if (!contest) return;
  const { tone, meaning } = STATUSES[contest.status];
  write("contested-text", meaning);
  byId("standing").classList.toggle("disputed", contest.status !== "stands");
  byId("contest-link", HTMLAnchorElement).href = `/contests/${contest.id}`;
  byId("contested").className = tone;
  byId("contested").hidden = false;
}
