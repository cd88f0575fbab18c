/** An audit in a sentence. Only a valid record that this server signed is plainly good. */

import { shape } from "../base/elements.js";
import { count } from "../moves/words.js";

/** @import { Audit, GameRecord } from "./types.js" */

/** @typedef {"good" | "warn" | "bad" | "muted"} Tone */

const MARKS = {
  good: "m6 12.5 4 4 8-9",
  warn: "M12 6v7.5M12 17.5v.1",
  bad: "m7 7 10 10M17 7 7 17",
  muted: "M7 12h10",
};

/**
 * @param {Audit} audit
 * @param {GameRecord | null} record
 * @returns {{tone: Tone, title: string, text: string}}
 */
export function verdictOf({ valid, status, key, trusted, checks, evidence }, record) {
  const failed = checks.filter(({ ok }) => !ok);
  if (failed.length === 1 && failed[0].name === "receipt" && record && !record.receipt) {
    const text =
      "The moves are legal, but an ended game must have a receipt. Anyone could have written this one.";
    return { tone: "bad", title: "Not valid: it has no receipt", text };
  }
  if (trusted && failed.some(({ name }) => name === "kept")) {
    const text = `This server signed this very record, and has since lost, deleted or changed the game.
      Keep the file: it is your proof.`;
    return { tone: "bad", title: "Genuine, but this server no longer has it", text };
  }
  if (!valid) {
    const text = `It fails ${failed.length} of its ${count(checks.length, "check")}.
      The game was changed or damaged, or isn't what it claims to be.`;
    return { tone: "bad", title: "Not valid", text };
  }
  if (!key) {
    const place = record?.events[0]?.data?.round
      ? " In its league, it is placed by the cards that it has home at the close."
      : "";
    const text = `The game is still in play. Its moves are legal so far, but nobody vouches for a game until
      it ends.${place}`;
    return { tone: "warn", title: "Unsigned: it has no receipt", text };
  }
  if (!trusted) {
    const text = `It holds together, but anyone can make a key and sign a made-up game.
      Trust it only if the key is that of the server where it was played.`;
    return { tone: "warn", title: "Signed, but not by this server", text };
  }
  if (evidence?.moves_after_close) return tooLate(evidence.moves_after_close, record);
  return {
    tone: "good",
    title: "Verified",
    text: `${outcomeOf(status, record)} All ${checks.length} checks pass, and this server signed it.
      That shows what was played, and not what its player knew.`,
  };
}

/**
 * @param {number} lateMoves
 * @param {GameRecord | null} record
 * @returns {{tone: Tone, title: string, text: string}}
 */
function tooLate(lateMoves, record) {
  const earned = record?.events[0]?.data?.round
    ? "so its place is for the cards that it had home by then"
    : "so it earned no place on the leaderboard";
  const text = `Every move is legal, and this server signed the game. But its round closed with
    ${count(lateMoves, "move")} still to be made, ${earned}.`;
  return { tone: "muted", title: "Sound, but time ran out", text };
}

/**
 * @param {Audit["status"]} status
 * @param {GameRecord | null} record
 */
function outcomeOf(status, record) {
  const events = record?.events ?? [];
  if (events[0]?.data?.forked_from)
    return "It went on from another game's moves, so it counts as nobody's win.";
  const assisted = events.some(({ type }) => type === "hinted");
  return `The game was ${status}${assisted ? ", after help from the solver" : ""}.`;
}

/** @param {Tone} tone */
export function drawMark(tone) {
  return shape(
    "svg",
    { class: `icon mark ${tone}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d: MARKS[tone] }),
  );
}
