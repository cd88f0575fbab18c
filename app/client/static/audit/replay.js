/** The audit of a shared game, and the way to contest it if it is on a leaderboard. */

import { Problem } from "../api/api.js";
import { asPlayer, profile } from "../api/player.js";
import { postOnce } from "../api/post-once.js";
import { closeOf, dateInWords, hourInWords } from "../base/dates.js";
import { byId, element } from "../base/elements.js";
import { nameTag } from "../base/names.js";
import { read, sayFailure } from "../base/loading.js";
import { handleReasonForm } from "../contests/reason-form.js";
import { STATUSES } from "../contests/status.js";
import { variantName } from "../base/variants.js";
import { count, duration } from "../moves/words.js";
import { showCommand, showReceipt } from "./evidence.js";
import { showReport } from "./report.js";
import { storedGame } from "./stored-game.js";

/** @import { Contest } from "../contests/types.js" */
/** @import { Replay } from "./stored-game.js" */

const slug = String(byId("audited").dataset.slug);

async function showAudit() {
  const audit = await read(`/replays/${slug}/audit`, "Playing the game through, to check every move.");
  const { game, record } = await storedGame(slug);
  const embargoed = game ? game.seed === null : !record;
  showGame(game);
  showReport(audit, record, embargoed);
  showReceipt(audit, record);
  byId("download").hidden = embargoed;
  byId("record-embargo").hidden = !embargoed;
  const close = game?.daily ? `, ${hourInWords(closeOf(game.daily))}` : "";
  byId("record-embargo").textContent =
    `The record holds the secret seed, so it can be downloaded after the close${close}.`;
  await showCommand(record ? `canfield-${record.game}.json` : "FILE", record?.receipt, true);
  const form = document.getElementById("contest");
  if (form instanceof HTMLFormElement && !embargoed) await offerContest(form);
  byId("report").hidden = false;
}

/** @param {Replay | null} game */
function showGame(game) {
  byId("watch").hidden = !game;
  if (!game)
    return byId("game-facts").replaceChildren(
      "This game is damaged, so it can't be replayed. The checks say where.",
    );
  const facts = [
    game.daily && `${game.ranked ? "ranked game" : "practice game"} of ${dateInWords(game.daily)}`,
    `${count(game.moves, "move")} in ${duration(game.elapsed_ms)}`,
  ];
  byId("game-title").textContent = variantName(game.variant);
  byId("game-facts").replaceChildren(
    nameTag(game.player),
    ...facts.filter(Boolean).map((fact) => ` · ${fact}`),
  );
}

/** @param {HTMLFormElement} form */
async function offerContest(form) {
  /** @type {Contest | undefined} */
  const contest = (await read(`/contests?replay=${slug}`)).items[0];
  if (contest) {
    byId("contested-text").textContent = STATUSES[contest.status].meaning;
    byId("contest-link", HTMLAnchorElement).href = `/contests/${contest.id}`;
    byId("contested").hidden = false;
    return;
  }
  form.hidden = byId("to-contest").hidden = (await profile())?.id === form.dataset.winner;
  handleReasonForm(form, async (body) => {
    const { id } = await asPlayer(() => postOnce(`/replays/${slug}/contests`, body));
    location.assign(`/contests/${id}`);
  });
}

showAudit().catch((error) => {
  if (!(error instanceof Problem && error.code === "embargoed")) return sayFailure(error);
  const opens = hourInWords(error.body.opens_at);
  const words = `This audit opens when the daily deal closes, ${opens}.
    Until then only the game's player can see it, so that it spoils nothing.`;
  byId("waiting").replaceChildren(element("p", { class: "callout" }, words));
});
