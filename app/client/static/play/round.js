/** The table in a round, daily or a league's: the ways back to its page, and the news that time ran out. */

import { byId } from "../base/elements.js";
import { notice } from "../base/notices.js";
import { showWaitingRounds } from "../leagues/banner.js";
import { dealOf } from "../rounds/deal-of.js";
import { timeToClose } from "./clock.js";
import { leaveFor } from "./commands.js";

/** @import { Table } from "./table.js" */

const TIME_RAN_OUT = "Time ran out. You can play on, but no later move counts for the leaderboard.";

/** @param {Table} table */
export function followRound(table) {
  const holder = byId("time-up");
  let shownAsLate = false;

  function toRound() {
    leaveFor(table, dealOf(table.game).page ?? "/");
  }

  function tellOfClose() {
    // A device's clock may be wrong until the server has answered, so time can also come back.
    const isLate = table.game.status === "playing" && timeToClose(table.game) <= 0;
    if (isLate === shownAsLate) return;
    shownAsLate = isLate;
    if (!isLate) return holder.replaceChildren();
    holder.append(notice(TIME_RAN_OUT, { Leaderboard: toRound, "Play on": () => holder.replaceChildren() }));
  }

  table.on("seated", () => {
    const { page } = dealOf(table.game);
    for (const id of ["win-round", "over-round"])
      Object.assign(byId(id), { hidden: !page, href: page ?? "/" });
    byId("to-round").hidden = !page;
    shownAsLate = false;
    holder.replaceChildren();
    if (page) showWaitingRounds(page);
  });
  table.on("changed", tellOfClose);
  setInterval(tellOfClose, 500);
  byId("to-round").addEventListener("click", toRound);
}
