/** Hint, rescue, finish and resign. Only the server can do them, so they are done now or not at all. */

import { Problem, request } from "../../api/api.js";
import { say, sayProblem } from "../../base/notices.js";

/** @import { Table } from "../table.js" */

const LONGEST_WAIT_FOR_MOVES_MS = 5000;

/**
 * Asks for something to be done to the position on the table, and says why if it wasn't.
 * @param {Table} table
 * @param {"hint" | "rescue" | "finish" | "resign"} name
 * @param {object} body
 * @param {(answer: any) => void} onAnswer It has to pass the answer's game to `table.learn`.
 */
export async function sendCommand(table, name, body, onAnswer) {
  if (table.commands.has(name) || table.game.status !== "playing") return;
  table.commands.add(name);
  table.returnToPresent();
  if (name === "hint" || name === "rescue") say("Looking for a way to win…", {});
  try {
    const answer = await answerTo(table, name, body);
    if (answer) onAnswer(answer);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    sayProblem(error);
  } finally {
    table.commands.delete(name);
    table.show();
  }
}

/**
 * Nothing if the player, or another tab, has gone on from the position meanwhile.
 * @param {Table} table
 * @param {string} name
 * @param {object} body
 */
async function answerTo(table, name, body) {
  const { outbox, source, lastStep } = table;
  const movedOn = () => table.outbox !== outbox || table.lastStep !== lastStep;
  if (outbox.sending && !outbox.trouble)
    await Promise.race([outbox.sending, new Promise((done) => setTimeout(done, LONGEST_WAIT_FOR_MOVES_MS))]);
  if (movedOn()) return null;
  if (!outbox.idle) return say("That has to wait until your moves have reached the server.");
  // Without `can_finish` the server would search for a finish, and mark the game as assisted.
  if (name === "finish" && !outbox.game.can_finish) return say("There is more to decide in this position.");

  const { position } = outbox.game;
  const ask = async () => {
    const answer = await request("POST", `${source}/${name}`, {
      ...body,
      expected_version: outbox.game.version,
    });
    // A hint for a position that the player has left would only mislead.
    const game = answer.game ?? answer;
    const left = movedOn() || ![position, game.position].includes(outbox.game.position);
    return left ? table.catchUp(game) : answer;
  };
  try {
    return await ask();
  } catch (error) {
    if (!(error instanceof Problem && ["unreachable", "version_conflict"].includes(error.code))) throw error;
  }
  // It may have been done and only its answer lost. The game tells.
  const now = await request("GET", source);
  if (movedOn()) return null;
  table.learn(now);
  if (now.position === position && now.status === "playing") return ask();
  return say("The game has changed meanwhile. This is how it stands now.");
}
