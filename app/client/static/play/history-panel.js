/** The timeline and its buttons, which show earlier moments of the game. Looking changes nothing; only "Play from here" does. */

import { request } from "../api/api.js";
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
  let charted = -1;

  /** @param {number | null} version */
  async function visit(version) {
    wanted = version !== null && version < table.game.version ? Math.max(1, version) : null;
    const asked = wanted;
    showMoment();
    const board = asked === null ? null : await table.frames.seek(asked).catch(sayProblem);
    if (asked !== wanted || (asked !== null && !board)) return;
    table.past = asked !== null && board ? { version: asked, board } : null;
    table.show();
  }

  function showMoment() {
    const { history, game } = table;
    if (charted !== history.version) timeline.show(history);
    charted = history.version;
    const version = wanted ?? game.version;
    const position = history.positionAt(version);
    const depth = position?.depth ?? game.line_length;
    const branch = position && history.isAbandoned(position) ? "Abandoned branch" : "Looking back";
    timeline.point(version);
    write("moment", depth === 0 ? "The deal" : `Move ${depth.toLocaleString("en")}`);
    write("moment-detail", wanted === null ? "Drag the timeline to look back" : branch);
    enable("earlier", version > 1);
    enable("later", wanted !== null);
    byId("present").hidden = wanted === null;
    byId("play-on").hidden = wanted === null || (table.secret && game.status !== "playing");
    document.body.classList.toggle("looking-back", wanted !== null);
  }

  async function playOn() {
    const version = wanted;
    if (version === null) return;
    if (table.game.status !== "playing") {
      table.seat(await request("POST", `${table.source}/fork`, { at: version }));
      say("You are playing on in a new game. The finished one stays as it was.");
    } else if (table.history.positionAt(version)?.version === table.game.position) await visit(null);
    else table.act({ kind: "undo", to: version });
  }

  table.on("seated", () => ([wanted, charted] = [null, -1]));
  table.on("acted", () => (wanted = null));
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
