/** What runs on every page: stray clicks are stopped, the player's options apply, and the player is told their news. */

import { isReturning, profile } from "../api/player.js";
import { showContestBanners, showNameResetBanner } from "../contests/banner.js";
import { showDuties, showWaitingRounds } from "../leagues/banner.js";
import "./double-clicks.js";
import "./options.js";

// A frame has no navigation, and no news. If the news fails, the next page tells it.
if (document.getElementById("site-nav") && isReturning) {
  profile()
    .then((me) => {
      if (me) showNameResetBanner(me);
      if (me) showDuties(me.duties);
      return me && showContestBanners(me);
    })
    .catch(() => null);
  showWaitingRounds(location.pathname);
}
