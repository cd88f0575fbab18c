/**
 * Getting one change to the server exactly once. It names the version that it follows, so it can be sent again
 * and again: a copy is refused as a conflict, and the events then tell whether the first one was stored.
 */

import { Problem, eventsAfter, request } from "../../api/api.js";
import { retry } from "../../api/retry.js";

/** @import { Game, GameEvent, Move } from "../../api/types.js" */
/** @import { Action } from "./actions.js" */

/**
 * @typedef {object} Parcel
 * @property {Action[]} actions Several only if they are all draws.
 * @property {Move[]} [moves]
 * @property {number} version
 */

/**
 * @typedef {object} Outcome
 * @property {Game} [game] Absent when refused.
 * @property {any} [answer] Absent when it was lost on the way.
 * @property {Problem} [refusal]
 * @property {boolean} [overtaken] The game has moved on somewhere else.
 * @property {boolean} stored
 */

/**
 * @param {string} source
 * @param {Parcel} parcel
 * @param {(problem: Problem) => void} onTrouble
 * @returns {Promise<Outcome>}
 */
export async function deliver(source, parcel, onTrouble) {
  try {
    return await retry(() => send(source, parcel), onTrouble);
  } catch (error) {
    if (error instanceof Problem) return { refusal: error, stored: false };
    throw error;
  }
}

/**
 * @param {string} source
 * @param {Parcel} parcel
 * @returns {Promise<Outcome>}
 */
async function send(source, parcel) {
  const {
    actions: [action],
    moves,
    version,
  } = parcel;
  const body = { expected_version: version, moves, to: action.kind === "undo" ? action.to : undefined };
  try {
    const answer = await request("POST", `${source}/${moves ? "moves" : action.kind}`, body);
    return { game: answer.game ?? answer, answer, stored: true };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // Waiting for a busy solver would hold up every move behind it.
    if (error.code === "busy" && ["hint", "rescue"].includes(action.kind))
      return { refusal: error, stored: false };
    if (error.code !== "version_conflict") throw error;
  }
  /** @type {[Game, GameEvent[]]} */
  const [game, events] = await Promise.all([request("GET", source), eventsAfter(source, version)]);
  const traces = action.kind === "finish" && game.status === "won" ? null : tracesOf(parcel);
  const stored =
    traces?.every((trace, index) => trace === (events[index]?.data.move ?? events[index]?.type)) ?? true;
  return { game, stored, overtaken: !stored || game.version > version + (traces ?? events).length };
}

/**
 * What a parcel leaves among the events: each one's move, or else its type.
 * @param {Parcel} parcel
 */
function tracesOf({ actions: [{ kind }], moves }) {
  /** @type {Record<string, string[]>} */
  const types = {
    undo: ["rewound"],
    redo: ["rewound"],
    hint: ["hinted"],
    rescue: ["hinted", "rewound"],
    resign: ["resigned"],
  };
  return moves ?? types[kind] ?? [kind];
}
