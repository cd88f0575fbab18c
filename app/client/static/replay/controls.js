/** The buttons of playback, its speed, the timeline, and the choice of what to show. */

import { byId, enable } from "../base/elements.js";
import { Timeline } from "../history/timeline.js";
import { stepByWheel } from "./wheel.js";

/** @import { Playback } from "./playback.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @param {Viewer} viewer
 * @param {Playback} playback
 */
export function offerControls(viewer, playback) {
  const timeline = new Timeline(byId("timeline"), (version) => viewer.goTo(viewer.stops.indexOf(version)));
  const [speed, everything] = [byId("speed", HTMLSelectElement), byId("everything", HTMLInputElement)];
  const takeSpeed = () => playback.setSpeed(speed.value === "real" ? "real" : Number(speed.value));

  viewer.on("listed", () => {
    timeline.show(viewer.history, viewer.stops);
    byId(viewer.everything ? "everything" : "final-line", HTMLInputElement).checked = true;
  });
  viewer.on("seeked", () => {
    timeline.point(viewer.version);
    for (const id of ["first", "earlier"]) enable(id, viewer.stop > 0);
    for (const id of ["later", "last"]) enable(id, !viewer.atEnd);
  });
  playback.addEventListener("change", () => (byId("toggle").ariaLabel = playback.playing ? "Pause" : "Play"));

  byId("first").addEventListener("click", () => playback.stopAt(0));
  byId("earlier").addEventListener("click", () => playback.step(-1));
  byId("toggle").addEventListener("click", () => (playback.playing ? playback.pause() : playback.play()));
  byId("later").addEventListener("click", () => playback.step(1));
  byId("last").addEventListener("click", () => playback.stopAt(Infinity));
  byId("timeline").addEventListener("pointerdown", () => playback.pause());
  byId("moves-panel").addEventListener("change", () => viewer.showEverything(everything.checked));
  speed.addEventListener("change", takeSpeed);
  takeSpeed();
  // In a frame, the wheel belongs to the page around it.
  if (self === top) stepByWheel(byId("board"), (steps) => playback.step(steps));
}
