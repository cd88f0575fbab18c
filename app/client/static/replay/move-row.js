/** One row of the move list. */

import { element } from "../base/elements.js";
import { drawRank, drawSuit } from "../cards/face.js";
import { duration } from "../moves/words.js";
import { clockAt } from "./clock.js";
import { eventInWords } from "./event-words.js";
import { SIGNS } from "./review/findings.js";

/** @import { Viewer } from "./viewer.js" */

/**
 * @param {Viewer} viewer
 * @param {number} stop
 */
export function moveRow(viewer, stop) {
  const { history, stops } = viewer;
  const version = stops[stop];
  const [{ type }, position] = [history.events[version - 1], history.positionAt(version)];
  const { words, card, missing } = eventInWords(viewer, version);
  const abandoned = type === "moved" && history.isAbandoned(position);
  const finding = viewer.findingAt(version);
  const note = finding ? `. ${finding.title}` : abandoned ? ", abandoned" : "";
  const chip = card
    ? element("span", { class: "chip", "data-suit": card[1] }, drawRank(card[0]), drawSuit(card[1]))
    : element("span");
  const made = element(
    "div",
    {
      id: `stop-${stop}`,
      role: "option",
      class: type,
      "aria-posinset": String(stop + 1),
      "aria-setsize": String(stops.length),
    },
    element("span", { class: "number" }, type === "moved" ? String(position.depth) : ""),
    chip,
    element("span", { class: "words" }, words, element("span", { class: "visually-hidden" }, note)),
    element(
      "span",
      { class: "when" },
      finding
        ? element("span", { class: "sign", title: finding.title, "aria-hidden": "true" }, SIGNS[finding.kind])
        : duration(clockAt(viewer, version)),
    ),
  );
  chip.ariaHidden = "true";
  made.classList.toggle("abandoned", abandoned);
  made.classList.toggle("vague", Boolean(missing));
  made.style.top = `calc(${stop} * var(--row))`;
  if (finding) made.classList.add("found", finding.kind);
  return made;
}
