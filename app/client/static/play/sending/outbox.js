/**
 * Sends the steps of one game in order, each exactly once. A request names the version that it follows, so it
 * can be repeated: a copy is refused as a conflict, and the game's events then tell which steps are stored.
 */

import { Problem, request } from "../../api/api.js";
import { retry } from "../../api/retry.js";
import { History } from "../../history/history.js";
import { afterFirst, eventOf, fitsAt, isStoredAt, nextBatch } from "./steps.js";
import { StepStorage } from "./storage.js";

/** @import { Game } from "../../api/types.js" */
/** @import { Step } from "./steps.js" */

/**
 * None of these may throw.
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(steps: Step[], before: Game) => void} stored
 * @property {() => void} overtaken The game has been played somewhere else.
 * @property {(steps: {words: string}[], reason: string) => void} dropped
 */

const PLAYED_ELSEWHERE = "The game went on in another tab or on another device.";
const NEVER_ACCEPTED = ["illegal_move", "game_over", "game_too_long", "nothing_to_undo", "invalid_request"];

export class Outbox {
  /** @type {Step[]} */
  steps = [];
  /** The version that the steps follow. */
  version = 0;
  /**
   * Why the last request failed, until one succeeds.
   * @type {unknown}
   */
  trouble = null;
  /**
   * Ends when all is sent, or sending has halted.
   * @type {Promise<void> | null}
   */
  sending = null;
  /** The server has refused a batch as one too many. It never refuses a single move for that. */
  #oneByOne = false;

  /**
   * @param {Game} game As the server last told it.
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.game = game;
    this.listener = listener;
    this.history = new History(`/games/${game.id}`);
    this.history.add([{ version: 1, type: "dealt", data: {} }]);
    this.storage = new StepStorage(game.id);
  }

  get idle() {
    return this.steps.length === 0;
  }

  /** Asking again won't help by itself, so the steps wait for the player's word. */
  get halted() {
    return !this.idle && !this.sending;
  }

  /** @param {Step} step */
  add(step) {
    if (this.idle) this.version = this.game.version;
    this.steps.push(step);
    this.send();
  }

  /** Starts sending, also after a halt. */
  send() {
    if (!this.sending) this.trouble = null;
    this.#save();
    if (!this.idle) this.sending ??= this.#sendAll();
    this.listener.changed();
  }

  /** Gives up the steps of a halted outbox. */
  discard() {
    this.steps = [];
    this.send();
  }

  async #sendAll() {
    try {
      while (!this.idle) {
        await retry(
          () => this.#sendNext(),
          (problem) => {
            this.trouble = problem;
            this.listener.changed();
          },
        );
        this.trouble = null;
        this.#save();
        this.listener.changed();
      }
    } catch (error) {
      this.trouble = error;
    }
    this.sending = null;
    this.listener.changed();
  }

  async #sendNext() {
    const { game: before, history, version } = this;
    const batch = this.#oneByOne ? this.steps.slice(0, 1) : nextBatch(this.steps);
    const [{ move, to }] = batch;
    const [route, body] = move ? ["moves", { moves: batch.map((step) => step.move) }] : ["undo", { to }];
    try {
      this.game = await request("POST", `${history.source}/${route}`, { expected_version: version, ...body });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.code === "version_conflict") return this.#catchUp();
      if (error.code === "rate_limited" && batch.length > 1) {
        this.#oneByOne = true;
        return;
      }
      if (NEVER_ACCEPTED.includes(error.code)) return this.#drop(error.message);
      throw error;
    }
    history.add(batch.map((step, index) => eventOf(step, version + 1 + index)));
    while (this.version < version + batch.length) this.steps = afterFirst(this.steps, ++this.version);
    this.listener.stored(batch, before);
  }

  /** Ticks off the steps that the game has. The rest go on only from the position that they were made on. */
  async #catchUp() {
    const { history } = this;
    /** @type {Game} */
    const game = await request("GET", history.source);
    await history.catchUp();
    let overtaken = false;
    for (let version = this.version + 1; version <= game.version; version++) {
      if (!this.idle && isStoredAt(this.steps[0], history, version))
        this.steps = afterFirst(this.steps, version);
      else overtaken ||= history.events[version - 1].type !== "hinted";
    }
    [this.game, this.version] = [game, game.version];
    const fits = this.idle || (game.status === "playing" && fitsAt(this.steps[0], history, game.version));
    if (!fits) this.#drop(PLAYED_ELSEWHERE);
    else if (overtaken) this.listener.overtaken();
  }

  /** @param {string} reason */
  #drop(reason) {
    this.listener.dropped(this.steps.splice(0), reason);
  }

  /** Once its own steps are sent, it takes on those that another page of this game has left. */
  #save() {
    if (this.idle) Object.assign(this, this.storage.takeLeftover());
    this.storage.save(this);
  }
}
