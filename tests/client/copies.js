/** Copies of games for the tests, written in short: "s" is a move, 3 a rewind to version 3. */

import { copyOf, followedBy, newGame } from "../../app/client/static/device/copy.js";

const OTHERS = { hint: "hinted", resign: "resigned" };

function stepOf(short) {
  if (typeof short === "number") return { type: "rewound", data: { to: short } };
  return OTHERS[short] ? { type: OTHERS[short], data: {} } : { type: "moved", data: { move: short } };
}

export function inShort(events) {
  const other = (type) => Object.keys(OTHERS).find((name) => OTHERS[name] === type);
  return events.slice(1).map(({ type, data }) => data.move ?? data.to ?? other(type));
}

export function after(copy, steps, at = 0) {
  return { ...copy, events: followedBy(copy.events, steps.map(stepOf), at) };
}

export function storedUpTo(copy, version = copy.events.length) {
  return copyOf(copy.player, { ...copy.view, version }, copy.events);
}

/** Deal 1 of Triple Canfield, unless told otherwise. */
export function copyWith(stored, waiting = [], deal = { variant: "triple-canfield", seed: "1" }) {
  return after(storedUpTo(after(newGame("player", "key", deal, 0), stored)), waiting, 1000);
}
