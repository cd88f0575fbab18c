/** Plays the server's safe moves for a player who wants that. */

import { options } from "../base/options.js";

/** @import { Table } from "./table.js" */

const PAUSE_MS = 140;

/** @param {Table} table */
export function playSafeMoves(table) {
  let welcome = false;
  let wasOn = options.autoPlay;
  let pause = 0;

  function step() {
    const { can_redo: canRedo, safe_moves: safe } = table.game;
    const free = table.outbox.idle && !table.past;
    // Any move would wipe out redo.
    if (options.autoPlay && welcome && free && !canRedo && safe[0]) table.play(safe[0]);
  }

  table.on("seated", () => (welcome = table.game.version === 1));
  // Only after a move forward in this tab: never after an undo, nor when a card has just been taken back down.
  table.on("acted", (made) => (welcome = Boolean(made?.move && made.move[0] !== "f")));
  table.on("overtaken", () => (welcome = false));
  table.on("dropped", () => (welcome = false));
  table.on("changed", () => {
    welcome ||= options.autoPlay && !wasOn;
    wasOn = options.autoPlay;
    clearTimeout(pause);
    pause = setTimeout(step, PAUSE_MS);
  });
}
