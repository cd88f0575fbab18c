/** The audit of seals, or of a receipt, that come with no record. */

import { dateInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { variantName } from "../base/variants.js";
import { count } from "../moves/words.js";
import { checkFinding } from "./report.js";
import { showVerdict } from "./verdict.js";

/** @typedef {{number: number, variant: string, round: string, places: number, sealed_at: string}} Seal */

/**
 * @param {import("./types.js").Audit} audit
 * @param {Seal[]} seals None, for a receipt.
 */
export function showWithoutRecord(audit, seals) {
  showVerdict(audit);
  byId("about-seals").hidden = seals.length === 0;
  byId("about-receipt").hidden = seals.length > 0;
  byId("seals").replaceChildren(...seals.map((seal) => element("li", {}, sealInWords(seal))));
  const failedFirst = [...audit.checks].sort((one, other) => Number(one.ok) - Number(other.ok));
  byId("file-checks").replaceChildren(...failedFirst.map((check) => checkFinding(check, audit)));
}

/** @param {Seal} seal */
function sealInWords({ number, variant, round, places, sealed_at }) {
  const [date, leagueRound] = round.split(":");
  const which = leagueRound ? `league round ${leagueRound}` : `daily deal of ${dayInWords(date)}`;
  const sealed = `${count(places, "result")}, sealed on ${dayInWords(sealed_at.slice(0, 10))}`;
  return `Seal ${number.toLocaleString("en")}: ${variantName(variant)}, ${which}. ${sealed}.`;
}

/** @param {string} date In a forged seal, it may be no date. */
function dayInWords(date) {
  return Number.isNaN(Date.parse(date)) ? date : dateInWords(date);
}
