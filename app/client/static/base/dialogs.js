/** Opening dialogs, and asking before something that can't be taken back. */

import { byId } from "./elements.js";

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function ask(title, text, yes) {
  byId("question-title").textContent = title;
  byId("question-text").textContent = text;
  byId("question-yes").textContent = yes;
  // The second half of the double click that asked must not answer.
  byId("question-yes").onclick = (click) => click.detail < 2;
  const dialog = openDialog("question");
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}
