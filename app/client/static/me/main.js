/** My games. Opening it makes no player. */

import { identify } from "../api/player.js";
import { byId } from "../base/elements.js";
import { offerArrival } from "./arrival.js";
import { offerDevices } from "./devices.js";
import { listGames } from "./games.js";
import { showNews } from "./identity.js";
import { offerProfile } from "./profile.js";
import { showStatistics } from "./statistics.js";
import { reportingTo } from "./trouble.js";

async function open() {
  const profile = await identify();
  for (const part of document.querySelectorAll("[data-player]")) part.toggleAttribute("hidden", !profile);
  if (profile) {
    showStatistics(profile);
    offerProfile(profile);
    await Promise.all([listGames(), offerDevices()]);
  }
  byId("nothing").hidden = byId("games").hasChildNodes();
  byId("played").hidden = !byId("games").hasChildNodes();
  byId("columns").hidden = false;
  showNews();
  offerArrival(profile);
}

reportingTo("trouble", open)();
// Back from a game must not show it as it was before.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
