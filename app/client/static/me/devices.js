/** The player's tokens: making one for another device, and revoking them. */

import { allItems, request } from "../api/api.js";
import { timeInWords } from "../base/dates.js";
import { ask } from "../base/dialogs.js";
import { byId, element } from "../base/elements.js";
import { showDeviceLink } from "./device-link.js";
import { reloadAs } from "./reload.js";
import { reportErrorsIn } from "../base/report-errors.js";

/** @typedef {{id: string, created_at: string, current: boolean, used: boolean}} Token */

export async function offerDevices() {
  const addDevice = reportErrorsIn("tokens-status", () => showDeviceLink().then(listTokens));
  byId("add-device").addEventListener("click", addDevice);
  await listTokens();
  // The offer after a win leads here.
  if (location.hash !== "#save") return;
  history.replaceState(null, "", location.pathname);
  await addDevice();
}

async function listTokens() {
  /** @type {Token[]} */
  const tokens = await allItems("/players/me/tokens");
  const elsewhere = tokens.some(({ current, used }) => used && !current);
  byId("tokens").replaceChildren(...tokens.map((token) => row(token, !token.current || elsewhere)));
}

/**
 * @param {Token} token
 * @param {boolean} revocable This device's isn't, until another device reaches the player's games.
 */
function row(token, revocable) {
  const about = element(
    "span",
    { id: `token-${token.id}` },
    token.current ? "This device" : token.used ? "Another device" : "Unused link",
    element("small", { class: "muted" }, `${token.used ? "Added" : "Made"} ${timeInWords(token.created_at)}`),
  );
  const button = element(
    "button",
    { class: "quiet danger", "aria-describedby": about.id },
    token.current ? "Sign out" : "Revoke",
  );
  button.addEventListener(
    "click",
    reportErrorsIn("tokens-status", () => revoke(token)),
  );
  return element("li", {}, about, revocable ? button : "");
}

/** @param {Token} token */
async function revoke({ id, current, used }) {
  const agreed = current
    ? ask(
        "Sign out of this device?",
        "Only a code from another device can bring your games back here. Check first that you can see them there.",
        "Sign out",
      )
    : ask(
        used ? "Sign that device out?" : "Revoke this link?",
        "Its link and its code stop working, even if you have saved them. Your games stay.",
        "Revoke",
      );
  if (!(await agreed)) return;
  await request("DELETE", `/players/me/tokens/${id}`);
  if (current) return reloadAs(null, "This device is signed out.");
  await listTokens();
  byId("add-device").focus();
}
