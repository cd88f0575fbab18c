/** The replay viewer. Each part listens to the one `Viewer`. */

import { request } from "../api/api.js";
import { byId } from "../base/elements.js";
import { say } from "../base/notices.js";
import { retryWithNotice } from "../base/retry-notice.js";
import { History } from "../history/history.js";
import { describeGame } from "./game-details.js";
import { keepAddress, linkedVersion } from "./address.js";
import { showContest } from "./contest.js";
import { offerControls } from "./controls.js";
import { offerFork } from "./fork.js";
import { listenToKeyboard } from "./keyboard.js";
import { followLive } from "./live.js";
import { listMoves } from "./move-list.js";
import { offerPanels } from "./panels.js";
import { Playback } from "./playback.js";
import { markFindings } from "./review/marks.js";
import { offerReview } from "./review/panel.js";
import { offerSharing } from "./sharing.js";
import { showBoards } from "./board-display.js";
import { Viewer } from "./viewer.js";

const { source = "", slug, address } = byId("viewer").dataset;
const history = new History(source);
const game = await retryWithNotice(async () => {
  await history.catchUp();
  return request("GET", `${source}?at=${history.version}`);
}).catch((error) => {
  say(error.message, { "Try again": () => location.reload() });
  throw error;
});
const viewer = new Viewer(game, history);
const playback = new Playback(viewer);

showBoards(viewer, playback);
describeGame(viewer);
showContest(game);
listMoves(viewer, playback);
offerControls(viewer, playback);
offerPanels();
listenToKeyboard(viewer, playback);
keepAddress(viewer);
const embedded = document.body.classList.contains("embedded");
const playFrom = embedded ? undefined : offerFork(viewer, playback);
if (!embedded) offerSharing(viewer, playback, address);
markFindings(viewer, playFrom);

await viewer.open(linkedVersion(history.version));
offerReview(viewer, playback, !slug, playFrom);
followLive(viewer);
