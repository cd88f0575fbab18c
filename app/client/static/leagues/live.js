/** Keeps an open round's leaderboard up to date, with one request at a time, and none from a hidden tab. */

import { Problem, allItems } from "../api/api.js";
import { byId, write } from "../base/elements.js";
import { showRefusal } from "./page.js";

/** @import { Attempt } from "./types.js" */

const SHORTEST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 15_000;
/** A big round has more watchers and a longer answer, so each of them asks less often. */
const PAUSE_AN_ATTEMPT_MS = 40;
let watching = new AbortController();

/**
 * The pause grows while nothing changes or nothing answers. Whoever calls this calls it again when the tab is shown.
 * @param {string} path
 * @param {Attempt[]} attempts As they are now.
 * @param {(attempts: Attempt[]) => void} onChange
 */
export async function watch(path, attempts, onChange) {
  stopWatching();
  const { signal } = (watching = new AbortController());
  let [pause, retryAfter] = [SHORTEST_PAUSE_MS, 0];
  showLine(true);
  for (;;) {
    const wait = Math.max(pause + PAUSE_AN_ATTEMPT_MS * attempts.length, retryAfter * 1000);
    await new Promise((resume) => setTimeout(resume, wait));
    if (signal.aborted || document.hidden) return;
    [pause, retryAfter] = [Math.min(1.3 * pause, LONGEST_PAUSE_MS), 0];
    try {
      const found = await allItems(path);
      if (signal.aborted) return;
      showLine(true);
      if (JSON.stringify(found) === JSON.stringify(attempts)) continue;
      [attempts, pause] = [found, SHORTEST_PAUSE_MS];
      onChange(attempts);
    } catch (error) {
      showLine(false);
      if (!(error instanceof Problem && error.retryable)) return showRefusal(error);
      retryAfter = error.retryAfter;
    }
  }
}

export function stopWatching() {
  watching.abort();
}

/** @param {boolean} good */
function showLine(good) {
  write("live", good ? "Live" : "Out of date: no connection");
  byId("live").className = `badge ${good ? "good" : "warn"}`;
}
