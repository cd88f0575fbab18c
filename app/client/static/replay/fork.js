/** "Play on from here": the position becomes a game of the watcher's own. Only this makes them a player. */

import { asPlayer } from "../api/player.js";
import { postOnce } from "../api/post-once.js";
import { byId, enable } from "../base/elements.js";
import { say } from "../base/notices.js";

/** @import { Playback } from "./playback.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * Returns a function that does the same from any version.
 * @param {Viewer} viewer
 * @param {Playback} playback
 */
export function offerFork(viewer, playback) {
  const isWon = () => viewer.game.status === "won" && viewer.atEnd;
  let forking = false;

  /** @param {number} at */
  async function playFrom(at) {
    if (forking) return;
    forking = true;
    playback.pause();
    try {
      const game = await asPlayer(() => postOnce(`${viewer.history.source}/fork`, { at }));
      location.assign(`/?game=${game.id}`);
    } catch (error) {
      forking = false;
      viewer.report(error);
    }
  }

  viewer.on("seeked", () => enable("fork", !isWon()));
  byId("fork").addEventListener("click", () =>
    isWon() ? say("This position is won. Step back to play on from an earlier one.") : playFrom(viewer.version),
  );
  // Back may restore the page just as it was left.
  addEventListener("pageshow", () => (forking = false));
  return playFrom;
}
