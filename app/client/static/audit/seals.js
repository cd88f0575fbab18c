/** The audit of seals that come with no record. */

import { dateInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { variantName } from "../base/variants.js";
import { count } from "../moves/words.js";
import { finding } from "./report.js";
import { drawMark } from "./verdict.js";

/** @import { Audit } from "./types.js" */
/** @import { Tone } from "./verdict.js" */

/** @typedef {{number: number, variant: string, round: string, places: number, sealed_at: string}} Seal */

/**
 * @param {Audit} audit
 * @param {Seal[]} seals
 */
export function showSeals(audit, seals) {
  const { tone, title, text } = verdictOf(audit);
  byId("seal-verdict").dataset.tone = tone;
  byId("seal-mark").replaceChildren(drawMark(tone));
  byId("seal-title").textContent = title;
  byId("seal-text").textContent = text;
  byId("seals").replaceChildren(...seals.map((seal) => element("li", {}, sealInWords(seal))));
  const failedFirst = [...audit.checks].sort((one, other) => Number(one.ok) - Number(other.ok));
  byId("seal-checks").replaceChildren(
    ...failedFirst.map(({ name, ok, detail }) => {
      if (!ok) return finding(name, "bad", "Failed", detail);
      return name === "signature" && !audit.trusted
        ? finding(name, "warn", "Another key", detail)
        : finding(name, "good", "Passed", detail);
    }),
  );
  byId("seal-report").hidden = false;
  byId("seal-title").focus();
}

/**
 * @param {Audit} audit
 * @returns {{tone: Tone, title: string, text: string}}
 */
function verdictOf({ valid, trusted, checks }) {
  const failed = checks.filter(({ ok }) => !ok).map(({ name }) => name);
  if (failed.includes("signature") || failed.includes("results"))
    return { tone: "bad", title: "Not valid", text: "The seal was changed or damaged after it was signed." };
  if (!valid) {
    const text = "The seal is just as it was signed, and it shows a fault. Keep the file: it is your proof.";
    const title = failed.includes("times") ? "Something is out of order" : "Something was changed since";
    return { tone: "bad", title, text };
  }
  if (!trusted) {
    const text = `It holds together, but anyone can make a key and sign a made-up seal.
      Trust it only if the key is that of the server where the round was played.`;
    return { tone: "warn", title: "Signed, but not by this server", text };
  }
  const text = `This server signed these results, and still has them just so.
    Keep the file, and any later change will show.`;
  return { tone: "good", title: "Verified", text };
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
