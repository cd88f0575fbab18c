/** The form that sets a round or a season. It lists the rounds first, as none can be taken back. */

import { serverNow } from "../api/api.js";
import { spanInWords } from "../base/dates.js";
import { openDialog } from "../base/dialogs.js";
import { byId, element, write } from "../base/elements.js";
import { count } from "../moves/words.js";
import { makeInTurn } from "./batch.js";
import { LEAGUE } from "./page.js";
import { layOutSeason, wallTime } from "./season.js";

/** @import { Round, Terms } from "./types.js" */

const MINUTE_MS = 60_000;
const [opens, closes, length, undo] = ["opens", "closes", "round-count", "season-undo"].map((id) =>
  byId(id, HTMLInputElement),
);
const [repeat, variant] = ["repeat", "season-variant"].map((id) => byId(id, HTMLSelectElement));
/** How long the first round is. It is kept when the opening is moved. */
let span = 30 * MINUTE_MS;

/**
 * @param {() => Round[]} known The league's rounds.
 * @param {() => Promise<void>} refresh
 */
export function offerSeasons(known, refresh) {
  write("zone", Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " "));
  byId("open-season").addEventListener("click", () => {
    if (!opens.value) opens.valueAsNumber = wallTime(serverNow() - (serverNow() % MINUTE_MS));
    if (!closes.value) closes.valueAsNumber = opens.valueAsNumber + span;
    preview(known());
    openDialog("season");
  });
  byId("season-form").addEventListener("input", ({ target }) => {
    if (target === opens) closes.valueAsNumber = opens.valueAsNumber + span;
    else if (closes.valueAsNumber > opens.valueAsNumber) span = closes.valueAsNumber - opens.valueAsNumber;
    preview(known());
  });
  byId("season-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const requests = preview(known()).map((terms) => ({ body: terms, key: keyOf(terms) }));
    const made = await makeInTurn("season", `${LEAGUE}/rounds`, requests, () => null);
    if (made === requests.length) {
      byId("season", HTMLDialogElement).close();
      byId("season-form", HTMLFormElement).reset();
    }
    await refresh();
    preview(known());
  });
}

/**
 * The same round has the same key in any tab and after a reload, so a season that was cut short can be sent again.
 * @param {Terms} terms
 */
function keyOf(terms) {
  return [LEAGUE, terms.variant, Date.parse(terms.opens_at), Date.parse(terms.closes_at), terms.undo].join();
}

/**
 * Lists the rounds that the form describes, and gives those that the league lacks.
 * @param {Round[]} known
 */
function preview(known) {
  const once = repeat.value === "once";
  byId("season-length").hidden = length.disabled = once;
  const [first, last] = [opens.valueAsNumber, closes.valueAsNumber];
  closes.setCustomValidity(last <= first ? "A round closes after it opens." : "");
  const sound = opens.validity.valid && closes.validity.valid && (once || length.validity.valid);
  const times = sound ? layOutSeason(first, last, repeat.value, once ? 1 : length.valueAsNumber) : [];
  const season = times.map((each) => ({ variant: variant.value, ...each, undo: undo.checked }));

  const keys = new Set(known.map(keyOf));
  const whyNot = (/** @type {Terms} */ terms) =>
    keys.has(keyOf(terms)) ? "Already set" : Date.parse(terms.closes_at) <= serverNow() ? "In the past" : "";
  byId("preview").replaceChildren(...season.map((terms) => row(terms, whyNot(terms))));
  const wanted = season.filter((terms) => !whyNot(terms));
  write("set-rounds", wanted.length === 1 ? "Set the round" : `Set ${count(wanted.length, "round")}`);
  byId("set-rounds", HTMLButtonElement).disabled = sound && wanted.length === 0;
  return wanted;
}

/**
 * @param {Terms} terms
 * @param {string} whyNot
 */
function row(terms, whyNot) {
  const mark = whyNot && element("span", { class: "badge warn" }, whyNot);
  return element("li", {}, spanInWords(terms.opens_at, terms.closes_at), " ", mark);
}
