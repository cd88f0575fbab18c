/** Who is looking. It is asked once for the whole page, and makes no player. */

import { request } from "./api.js";
import { mayBePlayer } from "./player.js";

/** @type {Promise<import("../contests/types.js").Profile | null> | undefined} */
let asking;

/** Null for a visitor, and when the server can't say: every page is worth showing without it. */
export function profile() {
  asking ??= mayBePlayer() ? request("GET", "/players/me").catch(() => null) : Promise.resolve(null);
  return asking;
}
