/** What has happened in a league, newest first: the changes to its roster, and its contests. */

import { timeInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { read } from "../base/loading.js";
import { nameTag } from "../base/names.js";
import { statusBadge } from "../contests/status.js";
import { LEAGUE, showRefusal, showRows } from "./page.js";

/** @import { Contest } from "../contests/types.js" */
/** @import { Change, League } from "./types.js" */

const PAGE = 20;
/** @type {Record<string, string>} Each is followed by the organiser who did it, if any. */
const DEEDS = {
  founded: " made the league",
  joined: " joined, invited by ",
  handed_over: " was handed a seat by ",
  appointed: " was made an organiser by ",
  dismissed: " was made an ordinary member by ",
  removed: " was removed by ",
};

export async function showChanges() {
  await showLog("changes", "older-changes", `${LEAGUE}/changes?limit=${PAGE}`, changeRow);
}

/** @param {League} league */
export async function showContests({ id }) {
  await showLog("contest-list", "older-contests", `/contests?league=${id}&limit=${PAGE}`, contestRow);
  byId("contests").hidden = !byId("contest-list").hasChildNodes();
}

/**
 * @param {string} list
 * @param {string} older The id of the button that adds a page.
 * @param {string} path
 * @param {(item: any) => HTMLElement} row
 * @param {string} [after]
 */
async function showLog(list, older, path, row, after) {
  byId(older).onclick = null;
  const { items, next } = await read(after ? `${path}&after=${encodeURIComponent(after)}` : path);
  const rows = items.map(row);
  if (after) byId(list).append(...rows);
  else showRows(list, rows);
  if (after) rows[0]?.scrollIntoView({ block: "nearest" });
  byId(older).hidden = !next;
  byId(older).onclick = () => showLog(list, older, path, row, next).catch(showRefusal);
}

/** @param {Change} change */
function changeRow({ kind, player, by, at, replaced }) {
  const whose = replaced ? [", in place of ", nameTag(replaced)] : [];
  const deed = [nameTag(player), DEEDS[kind], by ? nameTag(by) : "", ...whose];
  return element(
    "li",
    {},
    element("div", {}, ...deed, element("small", { class: "muted" }, timeInWords(at))),
  );
}

/** @param {Contest} contest */
function contestRow({ id, round, winner, status }) {
  const title = element("a", { href: `/contests/${id}` }, element("b", {}, `Round ${round?.number}`));
  return element(
    "li",
    {},
    element("div", {}, title, element("small", {}, "Won by ", nameTag(winner))),
    statusBadge(status),
  );
}
