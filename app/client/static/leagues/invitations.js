/** Making invitations, one or a club's worth, and copying their links. */

import { randomKey } from "../api/post-once.js";
import { copy, copyShown } from "../base/clipboard.js";
import { openDialog } from "../base/dialogs.js";
import { byId, element, write } from "../base/elements.js";
import { count } from "../moves/words.js";
import { makeInTurn } from "./batch.js";
import { LEAGUE } from "./page.js";

/** @type {string[]} */
const links = [];

export function offerInvitations() {
  byId("open-invite").addEventListener("click", () => openDialog("invite"));
  byId("copy-all").addEventListener("click", copyAll);
  byId("invite-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const length = byId("invite-count", HTMLInputElement).valueAsNumber;
    const requests = Array.from({ length }, () => ({ body: {}, key: randomKey() }));
    const made = await makeInTurn("invite", `${LEAGUE}/invitations`, requests, ({ url }) => add(url));
    if (made === length) write("invite-status", `${count(made, "link")} made.`);
  });
}

/**
 * The button says when it has been used, so that a long list keeps its place.
 * @param {string} url
 * @param {string} label
 * @param {string} status The id of the element that says how copying went.
 */
export function linkToCopy(url, label, status) {
  const field = element("input", { readonly: "", value: url, "aria-label": label });
  const button = element("button", { class: "primary" }, "Copy");
  button.addEventListener("click", async () => {
    await copyShown(field, label, status);
    button.className = "";
    button.textContent = "Copy again";
  });
  return element("div", { class: "link-to-copy" }, field, button);
}

/** @param {string} url */
function add(url) {
  links.push(url);
  byId("invitation-list").append(element("li", {}, linkToCopy(url, `Link ${links.length}`, "invite-copied")));
  byId("invitations").hidden = false;
  byId("copy-all").hidden = links.length < 2;
}

/** Where the browser won't copy, the links are shown together and selected. */
async function copyAll() {
  const [text, what] = [links.join("\n"), count(links.length, "link")];
  if (await copy(text)) return write("invite-copied", `${what} copied.`);
  Object.assign(byId("all-links"), { hidden: false, textContent: text });
  await copyShown(byId("all-links"), what, "invite-copied");
}
