/** The end of a game: a celebration and the figures for a win, and the way on to the next deal. */

import { openDialog } from "../../base/dialogs.js";
import { byId, write } from "../../base/elements.js";
import { announce } from "../../base/notices.js";
import { motionIsReduced } from "../../base/options.js";
import { offerWayBack } from "../../me/way-back.js";
import { count, duration } from "../../moves/words.js";
import { dealOf } from "../../rounds/deal-of.js";
import { timeTaken } from "../clock.js";
import { standing } from "../scoreboard.js";
import { VARIANTS } from "../../base/variants.js";
import { bounceCards } from "../win-animation.js";
import { bestsInWords, statisticsFor } from "./personal-best.js";
import { offerResigning, reviewAddress } from "./resign.js";

/** @import { Table } from "../table.js" */

/** The cards have the table to themselves for a moment. */
const APPLAUSE_MS = 1500;

/** @param {Table} table */
export function showGameOver(table) {
  let status = table.game.status;
  let celebration = new AbortController();
  /** @type {ReturnType<typeof statisticsFor> | undefined} */
  let before;

  offerResigning(table);
  table.on("seated", () => {
    status = table.game.status;
    celebration.abort();
    before = undefined;
  });
  table.on("changed", () => {
    const { game, past } = table;
    if (game.status === "playing" && game.moves > 0) before ??= statisticsFor(game);
    if (past) celebration.abort();
    byId("over").hidden = game.status === "playing" || past !== null;
    for (const id of ["over-review", "win-review"])
      Object.assign(byId(id), { hidden: table.secret, href: reviewAddress(game) });
    write(
      "over-text",
      game.status === "won" ? `Won in ${count(game.moves, "move")}.` : "You resigned this game.",
    );
    if (past || game.status === status) return;
    status = game.status;
    announce(byId("over-text").textContent ?? "");
    if (status === "won") celebrate(table, before, (celebration = new AbortController()));
  });
}

/**
 * @param {Table} table
 * @param {ReturnType<typeof statisticsFor> | undefined} before
 * @param {AbortController} celebration
 */
async function celebrate({ game, view }, before, celebration) {
  write(
    "win-game",
    [VARIANTS[game.variant].name, dealOf(game).shortName, standing(game)].filter(Boolean).join(" · "),
  );
  write("win-time", duration(timeTaken(game)));
  write("win-moves", String(game.moves));
  write("win-undos", String(game.rewinds));
  write("win-record", "");
  // After a ranked win, what matters next is its place.
  for (const [id, first] of Object.entries({ "win-round": game.ranked, "win-next": !game.ranked })) {
    byId(id).classList.toggle("primary", first);
    byId(id).autofocus = first;
  }
  Promise.resolve(before)
    .then((statistics) => bestsInWords(game, statistics))
    .then((words) => write("win-record", words));
  offerWayBack(game);
  if (!motionIsReduced()) {
    bounceCards(view, celebration.signal);
    await new Promise((next) => setTimeout(next, APPLAUSE_MS));
  }
  // The player may have gone on to something else meanwhile.
  if (document.querySelector("dialog[open]")) celebration.abort();
  if (celebration.signal.aborted) return;
  openDialog("win-dialog").addEventListener("close", () => celebration.abort(), { once: true });
}
