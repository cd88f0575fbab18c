/** The buttons of playback, its speed, the timeline, and the choice of what to show. */

import { byId, enable } from "../base/elements.js";
import { Timeline } from "../history/timeline.js";

/** @import { Playback } from "./playback.js" */
/** @import { Viewer } from "./viewer.js" */

/** How far a wheel turns for one step. A touchpad reports a few pixels at a time. */
const NOTCH_PX = 50;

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
  if (self === top) stepByWheel(playback);
}

/** @param {Playback} playback */
function stepByWheel(playback) {
  let turned = 0;
  /** @param {WheelEvent} event */
  function turn({ deltaY, ctrlKey }) {
    turned += ctrlKey ? 0 : deltaY;
    if (Math.abs(turned) < NOTCH_PX) return;
    playback.step(Math.sign(turned));
    turned = 0;
  }
  byId("board").addEventListener("wheel", turn, { passive: true });
}
