/** Dealing a new game, and restarting this one. */

import { ask, closeDialogs, openDialog } from "../../base/dialogs.js";
import { byId, write } from "../../base/elements.js";
import { announce, hush, say, sayProblem } from "../../base/notices.js";
import { options, setOptions } from "../../base/options.js";
import { reportErrorsIn } from "../../base/report-errors.js";
import { remember } from "../../base/storage.js";
import { cleanSeed } from "../../rules/dealing.js";
import { dealGame } from "../dealing.js";
import { VARIANTS } from "../../base/variants.js";

/** @import { Table } from "../table.js" */

let dealing = false;

/** @param {Table} table */
export function offerNewGames(table) {
  const form = byId("new-form", HTMLFormElement);
  const variants = /** @type {RadioNodeList} */ (form.elements.namedItem("variant"));
  const [seed, winnable] = [byId("seed", HTMLInputElement), byId("winnable", HTMLInputElement)];

  byId("new-game").addEventListener("click", () => {
    form.reset();
    variants.value = table.game.variant;
    winnable.checked = options.winnableOnly;
    winnable.disabled = false;
    byId("new-problem").textContent = "";
    openDialog("new-dialog");
  });
  seed.addEventListener("input", () => (winnable.disabled = seed.value.trim() !== ""));
  form.addEventListener(
    "submit",
    reportErrorsIn("new-problem", async () => {
      const typed = seed.value.trim();
      const number = cleanSeed(typed);
      setOptions({ winnableOnly: winnable.checked });
      if (typed && !number) write("new-problem", "A deal number has only letters, digits, dots, dashes and underscores.");
      else await dealOnto(table, variants.value, number);
    }),
  );

  for (const id of ["win-next", "over-next"]) {
    byId(id).addEventListener("click", () => dealOnto(table, table.game.variant).catch(sayProblem));
  }
  byId("restart").addEventListener("click", () => restart(table).catch(sayProblem));
  table.on("changed", () => (byId("restart").hidden = table.secret));
}

/**
 * Deals a game and puts it on the table, unless one is being dealt already.
 * @param {Table} table
 * @param {string} variant
 * @param {string | null} [seed]
 */
export async function dealOnto(table, variant, seed) {
  if (dealing) return;
  dealing = true;
  byId("deal-cards").textContent = "Dealing…";
  try {
    hush();
    const id = await dealGame(table.copies, variant, seed);
    remember("variant", variant);
    closeDialogs();
    table.seat(id);
    table.sender.deliver(id);
    announce(`A new game of ${VARIANTS[variant].name} is dealt.`);
  } finally {
    dealing = false;
    byId("deal-cards").textContent = "Deal";
  }
}

/** @param {Table} table */
async function restart(table) {
  const { id, variant, seed, status } = table.game;
  const text = "The same cards are dealt again, as a new game. This one waits in My games.";
  closeDialogs();
  if (status === "playing" && !(await ask("Restart this deal?", text, "Restart"))) return;
  await dealOnto(table, variant, seed);
  if (table.game.id === id) return;
  const goBack = () => {
    hush();
    table.seat(id);
  };
  say("The same deal, from the start.", { "Back to my game": goBack });
}
