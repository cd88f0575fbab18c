/** The table at `/`. Each part listens to the one `Table`. */

import { Problem } from "../api/api.js";
import { byId } from "../base/elements.js";
import { say } from "../base/notices.js";
import { Copies } from "../device/copies.js";
import { Sender } from "../device/sender.js";
import { announceChanges } from "./announcements.js";
import { playSafeMoves } from "./autoplay.js";
import { reportDeliveries } from "./connection.js";
import { openingPlayer } from "./head-start.js";
import { keepPageCurrent } from "./upgrades.js";
import { offerNewGames } from "./dialogs/new-game.js";
import { showGameOver } from "./dialogs/game-over.js";
import { offerMenu } from "./dialogs/menu.js";
import { offerSharing } from "./dialogs/sharing.js";
import { keepCardsClearOfNotices } from "./notice-space.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { followOtherDevices, openingGame } from "./opening.js";
import { followRound } from "./round.js";
import { keepScore } from "./scoreboard.js";
import { offerAssistance } from "./help/assistance.js";
import { offerFinish } from "./help/finish.js";
import { Table } from "./table.js";
import { showHistoryPanel } from "./history-panel.js";

/** @param {Table} table */
function setTable(table) {
  keepScore(table);
  followRound(table);
  keepCardsClearOfNotices(table);
  listenToPointer(table);
  listenToKeyboard(table);
  reportDeliveries(table);
  announceChanges(table);
  playSafeMoves(table);
  showHistoryPanel(table);
  offerAssistance(table);
  offerFinish(table);
  offerNewGames(table);
  offerMenu(table);
  offerSharing(table);
  showGameOver(table);
  keepPageCurrent(table);
}

async function open() {
  const player = await openingPlayer;
  const copies = new Copies(player.id);
  const opening = await openingGame(copies, player);
  const table = new Table(byId("board"), new Sender(copies), opening.id);
  setTable(table);
  table.seat(opening.id);
  return followOtherDevices(table, opening);
}

await open().catch((error) => {
  if (!(error instanceof Problem)) throw error;
  say(`No game could be dealt. ${error.message}`, { "Try again": () => location.reload() });
});
