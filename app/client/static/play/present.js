/** The present position as the player sees it: the stored game, and then the steps that are on their way. */

import { optimisticBoard } from "./optimistic-board.js";
import { VARIANTS } from "../base/variants.js";

/** @import { Board, Game } from "../api/types.js" */
/** @import { PositionId } from "./sending/steps.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Position
 * @property {PositionId} id
 * @property {Board} board
 * @property {number} depth The length of its line.
 * @property {PositionId} [parent]
 * @property {Game} [told] The server's word on this position, or on the one that its unsent moves started from.
 */

/**
 * @typedef {object} Surroundings
 * @property {boolean} sure False while steps that were left in storage are checked against the game.
 * @property {PositionId} [next] Where redo goes.
 * @property {(id?: PositionId) => Position | undefined} find Another position, if its board is at hand.
 */

/** @typedef {Position & Surroundings} Present */

/**
 * @param {Table} table
 * @returns {Present}
 */
export function presentOf({ game, outbox, history, frames, told }) {
  /** @type {Map<PositionId | undefined, Position>} */
  const unsent = new Map();
  /** @type {Map<PositionId, PositionId>} */
  const nextOf = new Map();

  /**
   * @param {PositionId} id
   * @param {Board} board
   * @returns {Position}
   */
  function stored(id, board) {
    const [known, word] = [history.positionAt(Number(id)), told.get(id)];
    const depth = known?.depth ?? word?.line_length ?? 0;
    return { id, board: word?.board ?? board, depth, parent: known?.parent?.version, told: word };
  }

  /** @type {Present["find"]} */
  function find(id) {
    const board = typeof id === "number" && frames.known(id);
    return board ? stored(id, board) : unsent.get(id);
  }

  const sure = outbox.idle || outbox.version === game.version;
  let at = stored(game.position, game.board);
  for (const { move, to, board } of sure ? outbox.steps : []) {
    if (move) {
      const after = optimisticBoard(at.board, move, VARIANTS[game.variant].draw);
      nextOf.set(at.id, to);
      at = { id: to, board: after, depth: at.depth + 1, parent: at.id, told: at.told };
      unsent.set(to, at);
    } else {
      if (to === at.parent) nextOf.set(to, at.id);
      at = find(to) ?? stored(to, board ?? at.board);
    }
  }
  const known = history.version >= game.version ? history.positionAt(Number(at.id)) : undefined;
  return { ...at, sure, find, next: nextOf.get(at.id) ?? (known && history.redoFrom(known)?.version) };
}
