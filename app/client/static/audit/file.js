/** The audit of a record, of a game in an export, or of seals, that someone drops on the page, or picks. */

import { inWords, request } from "../api/api.js";
import { dateInWords } from "../base/dates.js";
import { byId } from "../base/elements.js";
import { sayFailure, sayWaiting, untilAnswered } from "../base/loading.js";
import { variantName } from "../base/variants.js";
import { showContest } from "./contest-mark.js";
import { gamesIn, offerGames } from "./exports.js";
import { keepRecord } from "./kept-record.js";
import { showCommand, showReceipt } from "./receipt.js";
import { showReport } from "./report.js";
import { showSeals } from "./seals.js";
import { readUploads } from "./uploads.js";

/** @import { Check, GameRecord } from "./types.js" */
/** @import { Uploads } from "./uploads.js" */

const picker = byId("file", HTMLInputElement);
const largest = Number(picker.dataset.largest);
/** @type {File[] | undefined} */
let latest;

/** @param {File[]} files */
function take(files) {
  if (files.length === 0) return;
  byId("exported").hidden = true;
  check(files);
}

/** @param {File[]} files */
async function check(files) {
  latest = files;
  byId("report").hidden = byId("seal-report").hidden = true;
  const names = files.map(({ name }) => name).join(", ");
  const waiting = sayWaiting(`Checking ${names}…`);
  let kind = "a record";
  try {
    const exports = await Promise.all(files.map((file) => gamesIn(file, largest)));
    const games = exports.flatMap((each) => each ?? []);
    const others = files.filter((_, index) => !exports[index]);
    if (games.length === 0) {
      const uploads = await readUploads(files, largest);
      if (uploads.seals.length > 0) kind = "a seal";
      await showAudit(files, uploads);
    } else if (files === latest) offerGames(games, (file) => check([file, ...others]));
    waiting.remove();
  } catch (error) {
    if (files !== latest) return;
    byId("before").hidden = false;
    sayFailure(`${names} can't be read as ${kind}. ${inWords(error)}`);
  }
}

/**
 * @param {File[]} files
 * @param {Uploads} uploads
 */
async function showAudit(files, { body, texts, documents, seals }) {
  const audit = await untilAnswered(async () => files === latest && request("POST", "/audits", body));
  if (files !== latest) return;
  if (!audit.checks.some((/** @type {Check} */ { name }) => name === "chain")) {
    byId("before").hidden = true;
    showSeals(audit, seals);
    return;
  }
  const index = Math.max(0, documents.findIndex((each) => each?.format === "canfield-record"));
  /** @type {[File, GameRecord | null]} */
  const [file, record] = [files[index], documents[index]];
  await showCommand(file.name, record?.receipt, false);
  if (files !== latest) return;
  byId("file-name").textContent = files.map(({ name }) => name).join(" with ");
  // With no status, not even the deal keeps to the rules.
  byId("file-game").textContent = audit.status && record ? `: ${dealInWords(record)}` : "";
  byId("watch").hidden = !(audit.status && record);
  byId("watch").onclick = () => watch({ name: file.name, text: texts[index] });
  showContest(audit);
  showReport(audit, record);
  showReceipt(audit, record);
  byId("before").hidden = true;
  byId("report").hidden = false;
  /** @type {HTMLElement} */ (byId("report").querySelector("section:not([hidden]) h2")).focus();
}

/** @param {import("./kept-record.js").KeptRecord} record */
function watch(record) {
  keepRecord(record).then(
    () => location.assign("/audit/watch"),
    (error) => sayFailure(`This browser can't hold the record for the viewer. ${inWords(error)}`),
  );
}

/** @param {GameRecord} record */
function dealInWords({ events }) {
  /** @typedef {{variant: string, seed: string, daily?: {date: string}, round?: {number: number}}} Dealt */
  const { variant, seed, daily, round } = /** @type {Dealt} */ (events[0].data);
  if (round) return `${variantName(variant)}, league round`;
  return `${variantName(variant)}, ${daily ? `daily deal of ${dateInWords(daily.date)}` : `deal ${seed}`}`;
}

picker.addEventListener("change", () => {
  take([...(picker.files ?? [])]);
  // Or picking the same file again, after editing it, would be no change.
  picker.value = "";
});
// The whole page takes the drop: a near miss would leave it for the file.
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop").classList.add("aimed");
});
addEventListener("dragleave", () => byId("drop").classList.remove("aimed"));
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("drop").classList.remove("aimed");
  take([...(event.dataTransfer?.files ?? [])]);
});
