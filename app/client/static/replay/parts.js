/** The parts of the viewer that every game has, stored or uploaded. Each listens to the one `Viewer`. */

import { keepAddress } from "./address.js";
import { showBoards } from "./board-display.js";
import { offerControls } from "./controls.js";
import { describeGame } from "./game-details.js";
import { listenToKeyboard } from "./keyboard.js";
import { listMoves } from "./move-list.js";
import { offerPanels } from "./panels.js";
import { Playback } from "./playback.js";

/** @param {import("./viewer.js").Viewer} viewer */
export function offerPlayback(viewer) {
  const playback = new Playback(viewer);
  showBoards(viewer, playback);
  describeGame(viewer);
  listMoves(viewer, playback);
  offerControls(viewer, playback);
  offerPanels();
  listenToKeyboard(viewer, playback);
  keepAddress(viewer);
  return playback;
}
