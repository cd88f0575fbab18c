/** A refusal that the player's cookie might lift. A link from another site arrives without it. */

import { mayBePlayer } from "../api/player.js";
import { timeInWords } from "../base/dates.js";
import { byId } from "../base/elements.js";

const opens = document.getElementById("opens");
if (opens instanceof HTMLTimeElement) opens.textContent = `${timeInWords(opens.dateTime)}, your time`;

// Our own requests carry the cookie. Coming from one of our pages it was sent already, so this can't loop.
if (mayBePlayer() && !document.referrer.startsWith(`${location.origin}/`)) {
  const address = location.pathname + location.search;
  const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (answer && String(answer.status) !== byId("refusal").dataset.status) location.replace(address);
}
