/** The timeline and its buttons, which show earlier moments of the game. Looking changes nothing; only "Play from here" does. */

import { inWords } from "../api/api.js";
import { postOnce } from "../api/post-once.js";
import { byId, enable, write } from "../base/elements.js";
import { say, sayProblem } from "../base/notices.js";
import { Timeline } from "../history/timeline.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function showHistoryPanel(table) {
  const timeline = new Timeline(byId("timeline"), visit);
  /**
   * The version that the player asked to see. Its board may still be on its way.
   * @type {number | null}
   */
  let wanted = null;
  /**
   * The version whose board is on the table. Only this one is named, and played on from.
   * @type {number | null}
   */
  let shown = null;
  let charted = -1;

  /** @param {number | null} version */
  async function visit(version) {
    const asked = version !== null && version < table.game.version ? Math.max(1, version) : null;
    wanted = asked;
    showMoment();
    try {
      const board = asked && (await table.frames.seek(asked));
      if (asked !== wanted || (asked && !board)) return;
      [shown, table.past] = [asked, asked && board ? { version: asked, board } : null];
    } catch (error) {
      if (asked !== wanted) return;
      wanted = shown;
      say(`That position can't be shown. ${inWords(error)}`);
    }
    table.show();
  }

  function showMoment() {
    const { history, game, present } = table;
    if (charted !== history.version) timeline.show(history);
    charted = history.version;
    const position = shown ? history.positionAt(shown) : undefined;
    const { depth } = position ?? present;
    const branch = position && history.isAbandoned(position) ? "Abandoned branch" : "Looking back";
    timeline.point(wanted ?? game.version);
    write("moment", depth === 0 ? "The deal" : `Move ${depth.toLocaleString("en")}`);
    const noUndo = game.status === "playing" && !game.undo_allowed;
    const detail = shown ? branch : wanted ? "Fetching the past…" : "Drag the timeline to look back";
    write("moment-detail", noUndo ? `${shown ? `${branch}. ` : ""}This round has no undo` : detail);
    enable("earlier", (wanted ?? game.version) > 1);
    enable("later", wanted !== null);
    byId("present").hidden = shown === null;
    byId("play-on").hidden = shown === null || noUndo || (table.secret && game.status !== "playing");
    document.body.classList.toggle("looking-back", shown !== null);
  }

  async function playOn() {
    const { source, game, history, frames, past } = table;
    const position = shown && history.positionAt(shown);
    if (!position || !past) return;
    if (game.status === "playing") {
      frames.keep(position.version, past.board);
      return table.act({ kind: "jump", to: position.version });
    }
    const fork = await postOnce(`${source}/fork`, { at: shown });
    if (table.source !== source) return;
    table.seat(fork);
    say("You are playing on in a new game. The finished one stays as it was.");
  }

  table.on("seated", () => ([wanted, shown, charted] = [null, null, -1]));
  table.on("acted", () => (wanted = shown = null));
  table.on("changed", showMoment);
  byId("earlier").addEventListener("click", () => visit((wanted ?? table.game.version) - 1));
  byId("later").addEventListener("click", () => visit(wanted && wanted + 1));
  byId("present").addEventListener("click", () => visit(null));
  byId("play-on").addEventListener("click", () => playOn().catch(sayProblem));
  byId("show-history").addEventListener("click", () => {
    const open = document.body.classList.toggle("with-history");
    byId("show-history").setAttribute("aria-expanded", String(open));
    if (!open) visit(null);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && wanted !== null && !document.querySelector("dialog[open]")) visit(null);
  });
}
