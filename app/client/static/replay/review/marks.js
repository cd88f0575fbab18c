/** A review's findings on the timeline, and Play from here beside it while one of them is on the board. */

import { byId, element } from "../../base/elements.js";
import { SIGNS } from "./findings.js";

/** @import { Viewer } from "../viewer.js" */

/**
 * @param {Viewer} viewer
 * @param {(version: number) => void} [playFrom] A frame has none.
 */
export function markFindings(viewer, playFrom) {
  const strip = byId("timeline").appendChild(element("div", { id: "timeline-marks", "aria-hidden": "true" }));

  function markTimeline() {
    const along = (/** @type {number} */ version) =>
      (100 * viewer.stops.indexOf(version)) / Math.max(1, viewer.stops.length - 1);
    // The finding that matters most is drawn last, over the others.
    const marks = viewer.findings.toReversed().map(({ kind, versions }) => {
      const mark = element("div", { class: kind }, element("span", { class: "sign" }, SIGNS[kind]));
      mark.style.left = `${along(versions[0])}%`;
      mark.style.right = `${100 - along(versions[versions.length - 1])}%`;
      return mark;
    });
    strip.replaceChildren(...marks);
  }

  function offerFork() {
    byId("fork-finding").hidden = !playFrom || viewer.revoked || !viewer.findingInView;
  }

  viewer.on("listed", markTimeline);
  viewer.on("reviewed", markTimeline);
  viewer.on("reviewed", offerFork);
  viewer.on("seeked", offerFork);
  byId("fork-finding").addEventListener("click", () => viewer.findingInView && playFrom?.(viewer.findingInView.from));
}
