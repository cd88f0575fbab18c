/** What the pages of leagues share: reading as a member, and turning anyone else away. */

import { Problem, allItems } from "../api/api.js";
import { identify } from "../api/player.js";
import { byId, element } from "../base/elements.js";
import { sayFailure, untilAnswered } from "../base/loading.js";

/** The page's league, as a path both of the API and of the site. */
export const LEAGUE = `/leagues/${byId("league-page").dataset.league}`;

/** The cookie's player, or null for a visitor. It asks until the server can say which. */
export function whoIsHere() {
  return untilAnswered(identify);
}

/**
 * Fills the page and shows it.
 * @param {() => Promise<void>} fill
 */
export async function showToMembers(fill) {
  try {
    if (!(await whoIsHere())) return turnAway();
    await fill();
    byId("league-page").hidden = false;
  } catch (error) {
    showRefusal(error);
  }
}

/** @param {unknown} error */
export function showRefusal(error) {
  if (error instanceof Problem && error.status === 404) turnAway(error.message);
  else sayFailure(error);
}

/** @param {string} why */
function turnAway(why = "This browser has no seat in it.") {
  showClosedDoor("Only a league's members can see it", `${why} To join, ask an organiser for an invitation.`);
}

/**
 * @param {string} title
 * @param {string} text
 */
export function showClosedDoor(title, text) {
  for (const dialog of byId("league-page").querySelectorAll("dialog")) dialog.close();
  byId("league-page").hidden = true;
  byId("closed-door-title").textContent = title;
  byId("closed-door-text").textContent = text;
  byId("closed-door").hidden = false;
}

/** @param {string} path Of a list. */
export function readAll(path) {
  return untilAnswered(() => allItems(path));
}

/** @param {{name: string | null}} league */
export function showLeagueName({ name }) {
  byId("league-name").replaceChildren(element("bdi", {}, name ?? "A league with no name"));
}

/**
 * Calls back when the page is looked at again: from another tab, or by going back from the table.
 * @param {() => void} refresh
 */
export function onReturn(refresh) {
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

/**
 * Leaves the same rows alone, so that focus and a selection in them survive.
 * @param {string} id
 * @param {HTMLElement[]} rows
 */
export function showRows(id, rows) {
  const shown = byId(id).children;
  if (shown.length !== rows.length || rows.some((row, index) => !row.isEqualNode(shown[index])))
    byId(id).replaceChildren(...rows);
}
