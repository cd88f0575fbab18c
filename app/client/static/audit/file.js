/** The audit of a record that someone drops on the page, or picks. */

import { Problem, inWords, request } from "../api/api.js";
import { dateInWords } from "../base/dates.js";
import { byId } from "../base/elements.js";
import { sayFailure, sayWaiting } from "../base/loading.js";
import { variantName } from "../base/variants.js";
import { showContest } from "./contest-mark.js";
import { showCommand, showReceipt } from "./receipt.js";
import { showReport } from "./report.js";

/** @import { GameRecord } from "./types.js" */

const MIB = 2 ** 20;

const picker = byId("file", HTMLInputElement);
const largest = Number(picker.dataset.largest);
/** @type {File | undefined} */
let latest;

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  latest = file;
  byId("report").hidden = true;
  const waiting = sayWaiting(`Checking ${file.name}…`);
  try {
    await showAudit(file);
    waiting.remove();
  } catch (error) {
    if (file !== latest) return;
    byId("before").hidden = false;
    const what = error instanceof Problem && error.passing ? "checked just now" : "read as a record";
    sayFailure(`${file.name} can't be ${what}. ${inWords(error)}`);
  }
}

/** @param {File} file */
async function showAudit(file) {
  if (file.size === 0) throw new Error("It is empty.");
  if (file.size > largest)
    throw new Error(`It is larger than ${largest / MIB} MiB, the most that a record can be.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // The server judges the very bytes: parsing them here first would hide a repeated field.
  const audit = await request("POST", "/audits", new Blob([bytes]));
  if (file !== latest) return;
  const record = recordIn(bytes);
  await showCommand(file.name, record?.receipt, false);
  if (file !== latest) return;
  byId("file-name").textContent = file.name;
  // With no status, not even the deal keeps to the rules.
  byId("file-game").textContent = audit.status && record ? `: ${dealInWords(record)}` : "";
  showContest(audit);
  showReport(audit, record);
  showReceipt(audit, record);
  byId("before").hidden = true;
  byId("report").hidden = false;
  /** @type {HTMLElement} */ (byId("report").querySelector("section:not([hidden]) h2")).focus();
}

/** @param {GameRecord} record */
function dealInWords({ events }) {
  /** @typedef {{variant: string, seed: string, daily?: {date: string}, round?: {number: number}}} Dealt */
  const { variant, seed, daily, round } = /** @type {Dealt} */ (events[0].data);
  if (round) return `${variantName(variant)}, league round ${round.number}`;
  return `${variantName(variant)}, ${daily ? `daily deal of ${dateInWords(daily.date)}` : `deal ${seed}`}`;
}

/**
 * Windows PowerShell saves output as UTF-16, which shows in a byte-order mark or a zero byte.
 * @param {Uint8Array} bytes
 * @returns {GameRecord | null} Null in an encoding that the server reads and browsers don't.
 */
function recordIn(bytes) {
  const encoding =
    bytes[0] === 0xfe || bytes[0] === 0
      ? "utf-16be"
      : bytes[0] === 0xff || bytes[1] === 0
        ? "utf-16le"
        : "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch {
    return null;
  }
}

picker.addEventListener("change", () => {
  take(picker.files?.[0]);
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
  take(event.dataTransfer?.files[0]);
});
