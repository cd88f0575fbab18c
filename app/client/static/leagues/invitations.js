/** The link for a group, invitations for one, and the list from which they are copied and withdrawn. */

import { request } from "../api/api.js";
import { postOnce, randomKey } from "../api/post-once.js";
import { copy, copyShown } from "../base/clipboard.js";
import { timeInWords } from "../base/dates.js";
import { ask, openDialog } from "../base/dialogs.js";
import { byId, element, write } from "../base/elements.js";
import { readAll } from "../base/loading.js";
import { count } from "../moves/words.js";
import { acting, actingButton, seatWith, shown } from "./acting.js";
import { doInTurn } from "./batch.js";
import { LEAGUE, showRefusal, showRows } from "./page.js";
import { organises } from "./words.js";

/** @import { UnusedInvitation } from "./types.js" */

const INVITATIONS = `${LEAGUE}/invitations`;
const names = byId("invite-names", HTMLTextAreaElement);
/**
 * By id, the links that this page has made. The server can't show them again.
 * @type {Map<string, string>}
 */
const links = new Map();

/** @param {{id: string, url: string}} invitation One that has just been made. */
export function keepLink({ id, url }) {
  links.set(id, url);
}

export function offerInvitations() {
  byId("open-invite").addEventListener("click", () => {
    openDialog("invite");
    showInvitations().catch(showRefusal);
  });
  byId("make-group-link").addEventListener(
    "click",
    acting(() => postOnce(INVITATIONS, { group: true })),
  );
  byId("invite-form").addEventListener("submit", inviteByName);
}

export async function showInvitations() {
  if (!byId("invite", HTMLDialogElement).open || !organises(shown.league)) return;
  /** @type {UnusedInvitation[]} */
  const unused = (await readAll(INVITATIONS)).map((each) => ({ ...each, url: each.url ?? links.get(each.id) }));
  const [groups, singles] = [unused.filter(({ group }) => group), unused.filter(({ group }) => !group)];
  const copyable = singles.filter(({ url, seat }) => url && !seat);
  showRows("group-links", groups.map(row));
  showRows("invitation-list", singles.reverse().map(row));
  byId("make-group-link").hidden = groups.some(({ url }) => url);
  byId("invitations").hidden = singles.length === 0;
  byId("copy-all").hidden = copyable.length < 2;
  byId("copy-all").onclick = () => copyAll(copyable);
}

/**
 * The button says when it has been used, so that a long list keeps its place.
 * @param {string} url
 * @param {string} label
 */
export function linkToCopy(url, label) {
  const field = element("input", { readonly: "", value: url, "aria-label": label });
  const button = element("button", { class: "primary", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    const copied = await copy(url);
    if (!copied) field.select();
    button.className = "";
    button.textContent = copied ? "Copied" : "Selected";
  });
  return element("div", { class: "link-to-copy" }, field, button);
}

/**
 * The names that got no link stay in the field.
 * @param {Event} event
 */
async function inviteByName(event) {
  event.preventDefault();
  const labels = names.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const tasks = labels.map((label) => {
    const key = randomKey();
    return () => request("POST", INVITATIONS, { label }, { key }).then(keepLink);
  });
  const made = await doInTurn("invite", tasks);
  names.value = labels.slice(made).join("\n");
  if (made === labels.length) write("invite-status", `${count(made, "link")} made.`);
  await showInvitations().catch(showRefusal);
  if (made === labels.length) byId("invitations").scrollIntoView({ block: "nearest" });
}

/** @param {UnusedInvitation} invitation */
function row({ id, label, group, seat, url, created_at: made }) {
  const holder = seat && seatWith(seat)?.player;
  const title =
    label ?? (group ? "Group link" : holder ? `The seat of ${holder.name ?? "a deleted player"}` : "No label");

  async function withdraw() {
    const text = `It stops working for good.${group ? " Those who have asked by it go on waiting for you." : ""}`;
    if (await ask("Withdraw this link?", text, "Withdraw")) await request("DELETE", `${INVITATIONS}/${id}`);
  }

  return element(
    "li",
    { "data-id": id },
    element(
      "div",
      {},
      element("bdi", {}, title),
      element("small", { class: "muted" }, `Made ${timeInWords(made)}`),
    ),
    actingButton("Withdraw", { class: "quiet danger", "aria-label": `Withdraw: ${title}` }, withdraw),
    url ? linkToCopy(url, `Link: ${title}`) : "",
  );
}

/**
 * Where the browser won't copy, the links are shown together and selected.
 * @param {UnusedInvitation[]} invitations
 */
async function copyAll(invitations) {
  const text = invitations.map(({ label, url }) => `${label}: ${url}`).join("\n");
  const what = count(invitations.length, "link");
  if (await copy(text)) return write("invite-copied", `${what} copied.`);
  Object.assign(byId("all-links"), { hidden: false, textContent: text });
  await copyShown(byId("all-links"), what, "invite-copied");
}
