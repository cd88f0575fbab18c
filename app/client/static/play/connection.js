/** Tells the player how their steps fare: by a quiet mark, and by a notice only where they have to know. */

import { ask } from "../base/dialogs.js";
import { byId, write } from "../base/elements.js";
import { notice, say, sayOfConnection } from "../base/notices.js";
import { variantName } from "../base/variants.js";
import { isEmbargoed, isStored } from "../device/copy.js";
import { mayPass } from "../device/sender.js";
import { count } from "../moves/words.js";

/** @import { News } from "../device/copies.js" */
/** @import { Copy } from "../device/copy.js" */
/** @import { Table } from "./table.js" */

const SLOW_MS = 2500;
const AT_RISK =
  "This browser has no room to keep your moves. Leave this page open until they have reached the server.";

/** @param {Table} table */
export function reportDeliveries(table) {
  showTrouble(table);
  table.on("news", (copy, news) => tellNews(table, copy, news));
  // A command says for itself what it did.
  table.on("overtaken", () => table.commands.size > 0 || say("Caught up with play in another tab or on another device."));
}

/** @param {Table} table */
function showTrouble(table) {
  const { copies, sender } = table;
  let awaited = "";
  let slow = false;
  let timer = 0;

  function show() {
    const waiting = copies.all.filter((copy) => !isStored(copy) && !isEmbargoed(copy));
    const troubled = copies.all.filter(({ view }) => sender.troubles.has(view.id));
    const troubleOf = (/** @type {Copy} */ { view }) => sender.troubles.get(view.id);
    const offline = !navigator.onLine || troubled.some((copy) => troubleOf(copy)?.code === "unreachable");
    const [halted] = [...sender.troubles].filter(([id, problem]) => copies.has(id) && !mayPass(problem));
    byId("saving").dataset.state = offline ? "offline" : waiting.length > 0 ? "waiting" : "saved";
    write("saving", offline ? "Offline" : troubled.length > 0 && !halted ? "Saving…" : "");

    if (halted) sayHalted(table, halted[0], halted[1].message);
    else if (troubled.some((copy) => copies.isAtRisk(copy))) sayOfConnection(AT_RISK, {});
    else if (table.secret && (slow || troubleOf(table.copy))) sayOfConnection(whyItWaits(table, offline));
    else sayOfConnection(null);
  }

  function showSlowness() {
    slow = true;
    show();
  }

  table.on("changed", () => {
    const { copy, secret } = table;
    const now = secret && !isStored(copy) ? `${copy.view.id} ${copy.view.version}` : "";
    if (now !== awaited) {
      [awaited, slow] = [now, false];
      clearTimeout(timer);
      if (awaited) timer = setTimeout(showSlowness, SLOW_MS);
    }
    show();
  });
  table.on("news", show);
  sender.listen(show);
  for (const change of ["online", "offline"]) addEventListener(change, show);
}

/**
 * @param {Table} table
 * @param {boolean} offline
 */
function whyItWaits({ game }, offline) {
  const counts = game.ranked ? ", and only moves that reach it before the close count" : "";
  const why = offline ? "No connection." : "Waiting for the server.";
  return `${why} Your moves are kept, but this deal's new cards come from the server${counts}.`;
}

/**
 * The server won't take a game's steps, and asking again won't help by itself.
 * @param {Table} table
 * @param {string} id
 * @param {string} reason
 */
function sayHalted({ copies, sender, game }, id, reason) {
  async function discard() {
    if (!(await ask("Discard these moves?", "Whatever the server lacks of this game is lost for good.", "Discard them"))) return;
    copies.forget(id);
    location.reload();
  }

  const which = id === game.id ? "This game" : `Your other game of ${variantName(copies.get(id).view.variant)}`;
  sayOfConnection(`${which} is kept on this device, but the server won't take it. ${reason}`, {
    "Try again": () => sender.sendAll(),
    Discard: discard,
  });
}

/**
 * The notice stays until it is dismissed.
 * @param {Table} table
 * @param {Copy} copy
 * @param {News} news
 */
function tellNews(table, { view }, { fork, notResigned, refused }) {
  const isHere = [view.id, fork?.view.id].includes(table.game.id);
  const which = isHere ? "This game" : `Your other game of ${variantName(view.variant)}`;
  const elsewhere = `${which} went on in another tab or on another device`;

  /**
   * @param {string} text
   * @param {Record<string, string>} games Ids to go to, by their buttons' labels.
   */
  function tell(text, games = {}) {
    const offers = Object.entries({ ...games, OK: "" }).map(([label, id]) => {
      const accept = () => {
        shown.remove();
        if (id) table.seat(id);
      };
      return [label, accept];
    });
    const shown = byId("news").appendChild(notice(text, Object.fromEntries(offers)));
  }

  if (refused) tell(`${which} is back where the server has it, less ${count(refused.steps, "move")}. ${refused.reason}`);
  else if (notResigned) tell(`${elsewhere}, so it wasn't resigned.`);
  else if (fork && isEmbargoed(fork))
    tell(`${elsewhere}. The moves made here become a game of their own, unranked, when this deal closes.`);
  else if (fork?.view.id === table.game.id)
    tell(`${elsewhere}, so you are playing on in a new game. Both are in My games.`, { "Go to the other": view.id });
  else if (fork) tell(`${elsewhere}, so the moves that waited here are now a new game.`, { "Go to it": fork.view.id });
}
