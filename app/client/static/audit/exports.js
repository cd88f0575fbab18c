/** A download of all of a player's games has a record on each line. This finds those games. */

import { timeInWords } from "../base/dates.js";
import { VARIANTS } from "../base/variants.js";
import { count } from "../moves/words.js";
import { encodingOf, parsed } from "./uploads.js";

/** An export is known by a whole record on one of its first lines, so that a damaged line doesn't hide it. */
const LINES_TO_TELL = 3;

/** @typedef {{label: string, file: File}} ExportedGame */

/**
 * The games in a file, if it is an export of more than one. It is read in pieces, as it may be very large.
 * @param {File} file
 * @param {number} largest In bytes, of a record.
 */
export async function gamesIn(file, largest) {
  /** @type {ExportedGame[]} */
  const games = [];
  let [number, isExport] = [0, false];
  for await (const line of linesOf(file, largest)) {
    number++;
    if (!line.trim()) continue;
    const record = parsed(line);
    isExport ||= record?.format === "canfield-record";
    games.push({ label: labelOf(record, number), file: new File([line], `${file.name}, line ${number}`) });
    if (!isExport && (games.length === LINES_TO_TELL || line.length > largest)) break;
  }
  return isExport && games.length > 1 ? games : null;
}

/**
 * @param {any} record Whatever the line holds.
 * @param {number} number
 */
function labelOf(record, number) {
  const dealt = record?.events?.[0];
  const [variant, time] = [VARIANTS[dealt?.data?.variant]?.name, new Date(dealt?.at).toJSON()];
  if (!variant || !time || !Array.isArray(record.events)) return `${number}. A line that is no game`;
  const moves = record.events.filter((/** @type {any} */ event) => event?.type === "moved").length;
  const ending = record.events.at(-1)?.type === "resigned" ? "resigned" : record.receipt ? "won" : "in play";
  return `${number}. ${variant}, ${ending}, ${count(moves, "move")}, ${timeInWords(time)}`;
}

/**
 * @param {File} file
 * @param {number} longest A longer line can be no record, so only its start is given.
 */
async function* linesOf(file, longest) {
  const encoding = encodingOf(new Uint8Array(await file.slice(0, 2).arrayBuffer()));
  const reader = file.stream().pipeThrough(new TextDecoderStream(encoding)).getReader();
  let [rest, skipping] = ["", false];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split("\n");
    if (skipping && lines.length === 1) continue;
    if (skipping) lines.shift();
    else lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
    skipping = rest.length > longest;
    if (skipping) yield rest;
  }
  if (!skipping) yield rest;
}
