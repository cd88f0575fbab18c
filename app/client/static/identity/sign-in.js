/** Signing in where the player is, by a passkey or by a link. Nobody's games are left behind unasked. */

import { Problem, request } from "../api/api.js";
import { ask } from "../base/dialogs.js";
import { element } from "../base/elements.js";
import { quoted } from "../base/names.js";
import { reportErrorsIn } from "../base/report-errors.js";
import { count } from "../moves/words.js";
import { PASSKEYS_WORK, signInWithPasskey } from "./passkeys.js";
import { rememberPlayer } from "./remembered.js";

/** @import { Player, Profile } from "../api/types.js" */

export const LINK_MARK = "#token=";

/**
 * @param {Profile | null} present The player on this device.
 * @param {(player: Player) => void} onSignedIn
 */
export function signInForm(present, onSignedIn = () => location.reload()) {
  const refusal = element("p", { class: "bad", role: "alert" });
  const passkey = element("button", { class: "primary" }, "Sign in with a passkey");
  const field = element("input", {
    required: "",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const label = element(
    "label",
    { class: "field" },
    `${PASSKEYS_WORK ? "Or paste" : "Paste"} your saved link or code`,
    field,
  );
  const form = element("form", { class: "with-button" }, label, element("button", {}, "Continue"));

  async function withPasskey() {
    const loss = leftBehind(present);
    if (loss && !(await ask("Sign in as another player?", loss, "Sign in"))) return;
    const player = await signInWithPasskey();
    rememberPlayer(player);
    onSignedIn(player);
  }

  passkey.addEventListener("click", reportErrorsIn(refusal, withPasskey));
  form.addEventListener(
    "submit",
    reportErrorsIn(refusal, () => takeLink(field.value, present, onSignedIn)),
  );
  return element("div", { class: "sign-in" }, PASSKEYS_WORK ? passkey : "", form, refusal);
}

/**
 * Anyone can send a link of their own, so the player is told whose it is, and asked.
 * @param {string} pasted A code, or a whole link.
 * @param {Profile | null} present
 * @param {(player: Player) => void} onSignedIn
 */
export async function takeLink(pasted, present, onSignedIn) {
  const token = pasted.split(LINK_MARK).at(-1)?.replace(/\s/g, "") ?? "";
  const arriving = await holderOf(token);
  if (arriving.id === present?.id)
    throw new Problem(403, { code: "forbidden", detail: `This device already plays as ${present.name}.` });
  const gained = `This device will play as ${summary(arriving)}. Go on only if that is you: whoever made the code can see every game that you play.`;
  const text = `${gained}\n\n${leftBehind(present)}`.trim();
  if (!(await ask(`Play as ${arriving.name}?`, text, "Switch to this player"))) return;
  await request("POST", "/players/me/cookie", {}, { token });
  rememberPlayer(arriving);
  onSignedIn(arriving);
}

/**
 * @param {string} token
 * @returns {Promise<Profile>}
 */
async function holderOf(token) {
  const detail = "That code doesn't work. It may be cut short, or it was revoked.";
  const unknown = new Problem(401, { code: "unauthenticated", detail });
  // Anything else couldn't be sent as a header.
  if (!/^[\w-]+$/.test(token)) throw unknown;
  return request("GET", "/players/me", undefined, { token }).catch((error) => {
    throw error instanceof Problem && error.status === 401 ? unknown : error;
  });
}

/**
 * Empty if there is nothing to lose.
 * @param {Profile | null} present
 */
function leftBehind(present) {
  if (!present || present.games + present.leagues === 0) return "";
  const wayBack = present.passkeys
    ? "Their passkey brings them back."
    : "To come back to them, first save a link in My games.";
  return `The games of ${summary(present)}, who plays here now, will be left behind. ${wayBack}`;
}

/** @param {Profile} profile */
function summary({ name, games, leagues }) {
  return `${quoted(name)} (${count(games, "game")}${leagues ? `, ${count(leagues, "league")}` : ""})`;
}
