/** A review in a player's words: its verdict, and each finding with its place in the game. */

import { DRAW } from "../../moves/notation.js";
import { count, moveInWords } from "../../moves/words.js";

/** @import { Move, Review } from "../../api/types.js" */
/** @import { Viewer } from "../viewer.js" */

/**
 * @typedef {object} Finding
 * @property {"lost" | "idle" | "winnable"} kind
 * @property {string} place "Move 12"
 * @property {string} title
 * @property {string} text
 * @property {number[]} versions Those of the moves that it is about.
 * @property {number} from The version to play on from.
 * @property {Move} [better] The first move of a line that wins from there.
 */

/** What marks each kind on the timeline and in the lists. Colour alone would not do. */
export const SIGNS = { lost: "??", idle: "=", winnable: "!" };

/**
 * @param {Review} review
 * @param {Viewer} viewer
 */
export function verdictInWords({ par, deal, lost_by: lostBy, still_winnable: winnable }, { game }) {
  if (deal === "lost") return "This deal can't be won by any play, so nothing was missed.";
  if (par === null) return "The solver couldn't tell in its time whether this deal can be won.";
  const over = game.line_length - par;
  if (game.status === "won") {
    const against = over > 0 ? `${over.toLocaleString("en")} over par` : "and no shorter win was found";
    return `The winning line has ${count(game.line_length, "move")}, ${against}.`;
  }
  return `This deal can be won${lostBy || winnable ? "" : ", but no one move is proven to have lost it"}.`;
}

/**
 * The one that decided the game comes first.
 * @param {Review} review
 * @param {Viewer} viewer
 * @returns {Promise<Finding[]>}
 */
export async function findingsOf({ lost_by: lostBy, still_winnable: winnable, idle_passes: idle }, viewer) {
  const line = viewer.history.line().map(({ version }) => version);
  const depthAt = (/** @type {number} */ version) => viewer.history.positionAt(version).depth;
  /** @type {Finding[]} */
  const findings = idle.map(({ before, version, draws }) => ({
    kind: "idle",
    place: `Moves ${depthAt(before) + 1}–${depthAt(version)}`,
    title: "Round the stock for nothing",
    text: `${count(draws, "draw")} showed no new card, and ended where they began.`,
    versions: line.slice(depthAt(before) + 1, depthAt(version) + 1),
    from: before,
  }));
  if (lostBy) {
    const { version, before, move, better } = lostBy;
    const board = await viewer.frames.at(before);
    findings.unshift({
      kind: "lost",
      place: `Move ${depthAt(version)}`,
      title: "This move lost the game",
      text: `${moveInWords(move, board)}. What would have won: ${lineInWords(better, board)}.`,
      versions: [version],
      from: before,
      better: better[0],
    });
  }
  if (winnable) {
    const from = line[line.length - 1];
    findings.unshift({
      kind: "winnable",
      place: line.length > 1 ? `Move ${line.length - 1}` : "The deal",
      title: "It could still be won",
      text: "The game was resigned here, and the solver found a way to win from here.",
      versions: [from],
      from,
    });
  }
  return findings;
}

/**
 * Its first step: "draw 3 times, then move 1 card from the waste to pile 2, and 80 moves more".
 * @param {Move[]} line
 * @param {import("../../api/types.js").Board} board
 */
function lineInWords(line, board) {
  const draws = line.findIndex((move) => move !== DRAW);
  const step = draws
    ? `draw ${draws === 1 ? "once" : `${draws} times`}, then move ${moveInWords(line[draws])}`
    : moveInWords(line[0], board);
  return `${step}, and ${count(line.length - draws - 1, "move")} more`;
}
