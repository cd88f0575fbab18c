/** My games. Opening it makes no player. */

import { identify } from "../api/player.js";
import { byId } from "../base/elements.js";
import { WAY_BACK, signedOutInWords } from "../base/identity-dialog.js";
import { recall } from "../base/options.js";
import { offerSwitch } from "./switch-player.js";
import { offerDevices } from "./devices.js";
import { offerDownload } from "./download.js";
import { listGames } from "./games.js";
import { offerLinks } from "./links.js";
import { showNews } from "./reload.js";
import { offerProfile } from "./profile.js";
import { showStatistics } from "./statistics.js";
import { reportErrorsIn } from "../base/report-errors.js";

async function open() {
  const profile = await identify();
  for (const part of document.querySelectorAll("[data-player]")) part.toggleAttribute("hidden", !profile);
  if (profile) {
    showStatistics(profile);
    offerProfile(profile);
    offerDownload(profile);
    await Promise.all([listGames(), offerLinks(), offerDevices()]);
  }
  const lost = !profile && recall("player");
  if (lost) byId("signed-out").textContent = `${signedOutInWords(lost.name)} ${WAY_BACK}`;
  byId("signed-out").hidden = !lost;
  byId("nothing").hidden = lost || Boolean(profile?.games);
  byId("played").hidden = !profile?.games;
  byId("columns").hidden = false;
  showNews();
  offerSwitch(profile);
}

reportErrorsIn("trouble", open)();
// Back from a game must not show it as it was before.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
