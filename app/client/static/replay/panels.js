/** On a small screen, the move list, the review and the game's details lie over the board, one at a time. */

import { byId } from "../base/elements.js";

const buttons = document.querySelectorAll(".tools [aria-controls]");

/** @param {string | null} chosen A panel's id. Null closes them all. */
export function openPanel(chosen) {
  for (const button of buttons) {
    const panel = button.getAttribute("aria-controls") ?? "";
    button.ariaExpanded = String(panel === chosen);
    byId(panel).classList.toggle("open", panel === chosen);
  }
}

export function offerPanels() {
  for (const button of buttons) {
    const panel = button.getAttribute("aria-controls");
    button.addEventListener("click", () => openPanel(button.ariaExpanded === "true" ? null : panel));
  }
  byId("board").addEventListener("click", () => openPanel(null));
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) openPanel(null);
  });
}
