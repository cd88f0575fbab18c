/** One summary of a whole export, and the list of its games to choose from, with the bad ones first. */

import { Problem, request } from "../api/api.js";
import { byId, element } from "../base/elements.js";
import { sayWaiting, untilAnswered } from "../base/loading.js";
import { count } from "../moves/words.js";
import { drawMark, toneOf } from "./verdict.js";

/** @import { ExportedGame } from "./exports.js" */
/** @import { Verdict } from "./types.js" */
/** @import { Tone } from "./verdict.js" */

/** @typedef {{verdict: Verdict | null, error: string | null}} Outcome */
/** @typedef {ExportedGame & {tone: Tone, code: string, title: string}} JudgedGame */

const BATCH_GAMES = 100;
/** Small enough that other people's requests get in between. A larger game goes alone. */
const BATCH_BYTES = 2 ** 21;

/**
 * Has the server judge every game. It stops early once `isWanted` says no.
 * @param {ExportedGame[]} games
 * @param {() => boolean} isWanted
 */
export async function judgeAll(games, isWanted) {
  /** @type {JudgedGame[]} */
  const judged = [];
  for (const batch of batchesOf(games)) {
    if (!isWanted()) break;
    const progress = sayWaiting(`Checked ${judged.length.toLocaleString("en")} of ${count(games.length, "game")}…`);
    const outcomes = await outcomesOf(batch).finally(() => progress.remove());
    judged.push(...outcomes.map(({ verdict }, index) => ({ ...batch[index], ...markOf(verdict) })));
  }
  return judged;
}

/**
 * Has the server judge a seal, a receipt or a record that came with the export.
 * @param {File} file
 * @returns {Promise<JudgedGame>}
 */
export async function judgeFile(file) {
  const audit = await untilAnswered(() => request("POST", "/audits", file)).catch((error) => {
    if (!(error instanceof Problem)) throw error;
  });
  return { label: file.name, file, ...markOf(audit?.verdict) };
}

/**
 * @param {Verdict | null | undefined} verdict None, for what can't be read.
 * @returns {Pick<JudgedGame, "code" | "title" | "tone">}
 */
function markOf(verdict) {
  if (!verdict) return { code: "unreadable", title: "Unreadable", tone: "bad" };
  return { code: verdict.code, title: verdict.title, tone: toneOf(verdict) };
}

/**
 * @param {JudgedGame[]} exported
 * @param {JudgedGame[]} others
 * @param {(file: File) => void} show
 */
export function showSummary(exported, others, show) {
  const games = [...others, ...exported];
  const bad = games.filter(({ tone }) => tone === "bad");
  const listed = [...bad, ...games.filter(({ tone }) => tone !== "bad")];
  const codes = new Set(games.map(({ code }) => code));
  const tone = bad.length ? "bad" : codes.has("verified") && !codes.has("untrusted") ? "good" : "warn";
  const all = count(exported.length, "game") + (others.length ? ` and ${count(others.length, "other file")}` : "");
  byId("exported-summary").dataset.tone = tone;
  byId("exported-mark").replaceChildren(drawMark(tone));
  byId("exported-title").textContent = bad.length
    ? `${bad.length.toLocaleString("en")} of ${all} ${bad.length > 1 ? "have" : "has"} a fault`
    : `No fault in ${all}`;

  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { title } of listed) counts.set(title, (counts.get(title) ?? 0) + 1);
  byId("exported-counts").replaceChildren(
    ...[...counts].map(([title, number]) => element("li", {}, `${title}: ${number.toLocaleString("en")}`)),
  );

  byId("exported-games").replaceChildren();
  for (const game of listed) byId("exported-games").append(row(game, show));
  byId("exported").hidden = false;
  byId("exported-title").focus();
}

/**
 * @param {JudgedGame} game
 * @param {(file: File) => void} show
 */
function row({ label, file, tone, title }, show) {
  const button = element(
    "button",
    { class: "quiet" },
    drawMark(tone),
    element("span", {}, label, " ", element("b", { class: tone }, title)),
  );
  button.addEventListener("click", () => {
    byId("exported-games").querySelector("[aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", "true");
    show(file);
  });
  return element("li", { "data-tone": tone }, button);
}

/** @param {ExportedGame[]} games */
function* batchesOf(games) {
  let [batch, bytes] = [/** @type {ExportedGame[]} */ ([]), 0];
  for (const game of games) {
    if (batch.length === BATCH_GAMES || (batch.length > 0 && bytes + game.file.size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(game);
    bytes += game.file.size;
  }
  yield batch;
}

/**
 * @param {ExportedGame[]} batch
 * @returns {Promise<Outcome[]>}
 */
async function outcomesOf(batch) {
  const records = await Promise.all(batch.map(({ file }) => file.text()));
  try {
    const body = new Blob([JSON.stringify({ records })]);
    return (await untilAnswered(() => request("POST", "/verdicts", body))).outcomes;
  } catch (error) {
    // A line that is too large for a request is no record, and must not hide the others.
    const tooLarge = error instanceof Problem && ["too_large", "malformed_json"].includes(error.code);
    if (tooLarge && batch.length === 1) return [{ verdict: null, error: error.message }];
    throw error;
  }
}
