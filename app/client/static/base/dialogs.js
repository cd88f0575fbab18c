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
 * Asks above any dialog that is open, which is still there afterwards.
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees. Without one, there is nothing to agree to.
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function ask(title, text, yes, no = "Cancel") {
  const dialog = byId("question", HTMLDialogElement);
  for (const [part, words] of Object.entries({ title, text, yes, no })) byId(`question-${part}`).textContent = words;
  byId("question-yes").hidden = !yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * @param {string} title
 * @param {string} text
 */
export function tell(title, text) {
  ask(title, text, "", "OK");
}
