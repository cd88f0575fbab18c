/** Tells a player that this browser is no longer theirs: it was signed out, or now plays as someone else. */

import { element } from "./elements.js";
import { quoted } from "./names.js";

export const WAY_BACK =
  "Its cookies were cleared, or it was signed out. Unless you deleted yourself, your games are still kept: " +
  "a link that you saved, or a code from another device, brings them back.";

/** @type {Promise<boolean> | undefined} */
let showing;

/** @param {string} [name] The first release remembered none. */
export function signedOutInWords(name) {
  return `This device is no longer signed in${name ? ` as ${quoted(name)}` : ""}.`;
}

/**
 * Whether the player chooses to leave their games behind.
 * @param {string} [name]
 */
export function askToStartAnew(name) {
  return show(
    "You are signed out",
    `${signedOutInWords(name)} ${WAY_BACK}`,
    element("button", { value: "yes" }, "Start as a new player"),
    element("a", { class: "button primary", href: "/me", autofocus: "" }, "Get my games back"),
  );
}

/** @param {string} name Of the player that this page was opened for. */
export function switchInWords(name) {
  return `This page was opened as ${quoted(name)}, but this browser now plays as someone else.`;
}

/**
 * Whether the player chooses to go on as the cookie's player.
 * @param {string} name
 */
export function askToSwitch(name) {
  return show(
    "The player has changed",
    `${switchInWords(name)} Nothing from this page is stored for the new player. Reload to go on as them.`,
    element("button", {}, "Not now"),
    element("button", { class: "primary", value: "yes", autofocus: "" }, "Reload"),
  );
}

/**
 * One at a time, however many requests are refused.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
function show(title, text, ...actions) {
  return (showing ??= new Promise((answer) => {
    const dialog = element(
      "dialog",
      { id: "identity", "aria-labelledby": "identity-title", "aria-describedby": "identity-text", closedby: "any" },
      element("h2", { id: "identity-title" }, title),
      element("p", { id: "identity-text" }, text),
      element("form", { method: "dialog", class: "actions" }, ...actions),
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      showing = undefined;
      answer(dialog.returnValue === "yes");
    });
    document.body.appendChild(dialog).showModal();
  }));
}
