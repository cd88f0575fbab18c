/** The time that each move took: in a sentence, as a plot, and as a table for those who can't use the plot. */

import { byId, element } from "../base/elements.js";
import { count } from "../moves/words.js";
import { drawPlot } from "./plot.js";
import { inStretches, pauseInWords, rangeInWords, timeMoves } from "./timing.js";

/** @import { Stretch, Timed } from "./timing.js" */
/** @import { GameRecord } from "./types.js" */

const TABLE_ROWS = 10;

const plot = byId("plot");
/** @type {Timed[]} */
let moves = [];

/** @param {GameRecord | null} record */
export function showPace(record) {
  moves = timeMoves(record?.events ?? []);
  byId("pace-figure").hidden = moves.length === 0;
  if (moves.length === 0) {
    byId("pace-summary").textContent = record
      ? "No move has been made."
      : "The moves can't be read, so there is nothing to plot.";
    return;
  }
  const [{ typical, slowest, rewinds }] = inStretches(moves, 1);
  const longest = moves.findIndex(({ ms }) => ms === slowest) + 1;
  byId("pace-summary").textContent =
    `${count(moves.length, "move")} and ${rewinds ? count(rewinds, "rewind") : "no undo"}. ` +
    `A typical move took ${pauseInWords(typical)}. ` +
    `The slowest, move ${longest.toLocaleString("en")}, took ${pauseInWords(slowest)}.`;
  byId("stretch-rows").replaceChildren(...inStretches(moves, TABLE_ROWS).map(row));
  redraw();
}

/** @param {Stretch} stretch */
function row(stretch) {
  const figures = [
    pauseInWords(stretch.typical),
    pauseInWords(stretch.slowest),
    stretch.rewinds.toLocaleString("en"),
  ];
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, rangeInWords(stretch)),
    ...figures.map((figure) => element("td", {}, figure)),
  );
}

function redraw() {
  if (moves.length === 0 || plot.clientWidth === 0) return;
  const movesInABar = drawPlot(
    plot,
    moves,
    (stretch) => (byId("reading").textContent = stretch ? stretchInWords(stretch) : ""),
  );
  byId("legend-typical").textContent =
    movesInABar > 1 ? `Typical of ${movesInABar.toLocaleString("en")} moves` : "One move";
  byId("legend-slowest").hidden = movesInABar === 1;
}

/** @param {Stretch} stretch */
function stretchInWords(stretch) {
  const { first, last, typical, slowest, rewinds } = stretch;
  const time =
    first === last ? pauseInWords(typical) : `${pauseInWords(typical)}, slowest ${pauseInWords(slowest)}`;
  const rewound = rewinds ? `, ${count(rewinds, "rewind")}` : "";
  return `${first === last ? "Move" : "Moves"} ${rangeInWords(stretch)}: ${time}${rewound}`;
}

new ResizeObserver(redraw).observe(plot);
