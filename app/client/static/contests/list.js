/** The public list of contests, newest first. The open ones are the moderators' queue. */

import { toneOf } from "../audit/verdict.js";
import { timeInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { nameTag } from "../base/names.js";
import { read, sayFailure, whoIsHere } from "../base/loading.js";
import { variantName } from "../base/variants.js";
import { count } from "../moves/words.js";
import { roundInWords, statusBadge } from "./status.js";

/** @import { Contest } from "./types.js" */

const PAGE = 20;
/** @type {Record<string, string>} */
const NONE = {
  all: "No win has been contested.",
  open: "No contest is waiting for a ruling.",
  stands: "No contested win has been ruled to stand.",
  void: "No win has been ruled void.",
};

const older = byId("older", HTMLButtonElement);

async function showList() {
  const { league, status: asked = "" } = Object.fromEntries(new URLSearchParams(location.search));
  const moderator = !league && (await whoIsHere())?.moderator;
  const status = Object.hasOwn(NONE, asked) ? asked : moderator ? "open" : "all";
  byId("queue").hidden = !moderator;
  byId("statuses").querySelector(`[data-status="${status}"]`)?.setAttribute("aria-current", "true");
  byId("no-contests").textContent = NONE[status];
  const filters = new URLSearchParams({ ...(status !== "all" && { status }), ...(league && { league }) });
  await showMore(`/contests?limit=${PAGE}&${filters}`, "");
}

/**
 * @param {string} path
 * @param {string} after
 */
async function showMore(path, after) {
  older.onclick = null;
  const { items, next } = await read(path + after);
  const rows = items.map(row);
  byId("contest-list").append(...rows);
  if (after) rows[0]?.querySelector("a").focus();
  byId("no-contests").hidden = byId("contest-list").hasChildNodes();
  older.hidden = !next;
  older.onclick = () => showMore(path, `&after=${encodeURIComponent(next)}`).catch(sayFailure);
}

/** @param {Contest} contest */
function row(contest) {
  const { id, variant, winner, status, opened_at: opened, audit, statements } = contest;
  const facts = [
    element("span", {}, count(statements.length, "statement")),
    element(
      "span",
      {},
      statements.some(({ answer }) => answer) ? "Answered" : "Not answered",
    ),
    element("span", {}, `Opened ${timeInWords(opened)}`),
  ];
  return element(
    "li",
    { class: "panel" },
    element(
      "h2",
      {},
      element("a", { href: `/contests/${id}` }, `${variantName(variant)}, ${roundInWords(contest)}`),
      statusBadge(status),
      contest.awaits_ruling && status !== "open"
        ? element("span", { class: "badge warn" }, "Answered since")
        : "",
    ),
    element("p", {}, "Won by ", nameTag(winner)),
    auditInShort(audit),
    element("p", { class: "said excerpt", dir: "auto" }, statements[0]?.reason ?? ""),
    element("p", { class: "facts footnote muted" }, ...facts),
  );
}

/** @param {import("../audit/types.js").Audit} audit */
function auditInShort({ verdict, marks }) {
  const marked = [element("b", { class: "warn" }, "Worth a closer look."), ...marks.map(({ detail }) => ` ${detail}`)];
  return element(
    "p",
    {},
    element("b", { class: toneOf(verdict) }, `${verdict.title}.`),
    " ",
    ...(marks.length ? marked : []),
  );
}

showList().catch(sayFailure);
