/** A league's standings over its closed rounds. */

import { byId, write } from "../base/elements.js";
import { count } from "../moves/words.js";
import { placeRow } from "../rounds/places.js";
import { showRows } from "./page.js";
import { marksOf } from "./words.js";

/** @import { League, Standing } from "./types.js" */

/**
 * @param {League} league
 * @param {Standing[]} standings
 */
export function showStandings(league, standings) {
  const begun = standings.some(({ played }) => played > 0);
  const own = standings.find(({ seat }) => seat === league.your_seat);
  byId("places-frame").hidden = byId("csv").hidden = !begun;
  byId("no-entries").hidden = begun;
  write("no-entries", "The standings begin when a round that was played has closed.");
  write(
    "own-standing",
    begun && own ? `You are in place ${own.rank}, with ${count(own.points, "point")}.` : "",
  );
  showRows(
    "entries",
    standings.map((each) =>
      placeRow(each, each === own, marksOf(each), [each.points, each.played, each.won]),
    ),
  );
}
