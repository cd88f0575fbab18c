/** The table at `/`. Each part listens to the one `Table`. */

import { byId } from "../base/elements.js";
import { playSafeMoves } from "./autoplay.js";
import { syncHistory } from "./history-sync.js";
import { reportDeliveries } from "./connection.js";
import { followOtherTabs } from "./other-tabs.js";
import { offerNewGames } from "./dialogs/new-game.js";
import { showGameOver } from "./dialogs/game-over.js";
import { offerMenu } from "./dialogs/menu.js";
import { offerSharing } from "./dialogs/sharing.js";
import { keepCardsClearOfNotices } from "./notice-space.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { openingGame } from "./opening.js";
import { followRound } from "./round.js";
import { keepScore } from "./scoreboard.js";
import { offerAssistance } from "./help/assistance.js";
import { offerFinish } from "./help/finish.js";
import { Table } from "./table.js";
import { showHistoryPanel } from "./history-panel.js";

/** @import { Game } from "../api/types.js" */

/** @param {Game} game */
function setTable(game) {
  const table = new Table(byId("board"), game);

  syncHistory(table);
  keepScore(table);
  followRound(table);
  keepCardsClearOfNotices(table);
  listenToPointer(table);
  listenToKeyboard(table);
  reportDeliveries(table);
  followOtherTabs(table);
  playSafeMoves(table);
  showHistoryPanel(table);
  offerAssistance(table);
  offerFinish(table);
  offerNewGames(table);
  offerMenu(table);
  offerSharing(table);
  showGameOver(table);

  table.seat(game);
}

const opening = await openingGame;
if (opening) setTable(opening);
