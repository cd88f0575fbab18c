/** What runs on every page: the player's options apply, and a winner is told of a contest. */

import { isReturning, profile } from "../api/player.js";
import { showNews } from "../contests/news.js";
import "./options.js";

// A frame has no navigation, and no news. If the news fails, the next page tells it.
if (document.getElementById("site-nav") && isReturning) {
  profile()
    .then((me) => me && showNews(me.contests))
    .catch(() => null);
}
