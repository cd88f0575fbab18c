/** Tells the player how their moves fare on the way to the server. */

import { Problem, inWords } from "../api/api.js";
import { say, sayOfConnection } from "../base/notices.js";
import { count } from "../moves/words.js";
import { announceChange } from "./announcements.js";
import { showDropped } from "./dropped-notice.js";
import { explainRefusals } from "./refusals.js";
import { sendLeftovers } from "./sending/leftovers.js";

/** @import { Table } from "./table.js" */

const SLOW_MS = 2500;

/** @param {Table} table */
export function reportDeliveries(table) {
  showTrouble(table);
  showDropped(table);
  explainRefusals(table);
  sendLeftovers(table);
  table.on("stored", (steps, before) => {
    const moves = steps.flatMap(({ move }) => move ?? []);
    announceChange(moves.length > 0 ? moves : steps[0].words, before.board, table.game.board);
  });
  table.on("overtaken", () => say("Caught up with play in another tab or on another device."));
}

/** @param {Table} table */
function showTrouble(table) {
  let waitingFor = "";
  let slow = false;
  let timer = 0;

  function show() {
    const { outbox } = table;
    const { steps, trouble, halted } = outbox;
    const kept = `${count(steps.length, "move")} kept`;
    if (halted) {
      const offers = { "Try again": () => table.outbox.send(), Discard: () => table.outbox.discard() };
      return sayOfConnection(`${kept}, but not stored. ${whyHalted(trouble)}`, offers);
    }
    const offline = trouble instanceof Problem && trouble.status === 0;
    const why = offline ? "No connection. Reconnecting…" : "The server is busy. Trying again…";
    if (trouble || slow) sayOfConnection(`${trouble ? why : "Waiting for the server…"} ${kept}, to be sent.`);
    else sayOfConnection(null);
  }

  function showSlowness() {
    slow = true;
    show();
  }

  table.on("changed", () => {
    const { outbox, game } = table;
    const awaited = outbox.idle ? "" : `${game.id} ${outbox.version}`;
    if (awaited !== waitingFor) {
      [waitingFor, slow] = [awaited, false];
      clearTimeout(timer);
      if (awaited) timer = setTimeout(showSlowness, SLOW_MS);
    }
    show();
  });
}

/** @param {unknown} trouble */
function whyHalted(trouble) {
  const failed = trouble instanceof Problem && trouble.code === "internal_error";
  return failed ? "The server has a fault." : inWords(trouble);
}
