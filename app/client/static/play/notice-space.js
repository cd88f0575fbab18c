/** Room at the foot of the table for a notice that stays. */

import { byId } from "../base/elements.js";

/** @import { BoardView } from "../board/board.js" */

/**
 * A notice with a button stays, so it must not lie on a card. One that fades isn't worth moving the cards for.
 * @param {BoardView} view
 */
export function keepCardsClearOfNotices(view) {
  const notices = byId("notices");
  const observer = new ResizeObserver(() => {
    const staying = [...notices.querySelectorAll("button")].some((button) => button.offsetParent);
    view.reserveBottom(staying ? notices.offsetHeight + 10 : 0);
  });
  // One notice may follow another of the same height, but hardly of the same width.
  for (const part of [notices, ...notices.children]) observer.observe(part);
}
