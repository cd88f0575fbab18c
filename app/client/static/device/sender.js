/** When the waiting steps go to the server, and when they are tried again. A game has one request at a time. */

import { Problem } from "../api/api.js";
import { isEmbargoed, isStored } from "./copy.js";
import { send } from "./sync.js";

/** @import { Copies } from "./copies.js" */
/** @import { Copy } from "./copy.js" */

const BATCH_MS = 5000;
const FIRST_PAUSE_MS = 200;
/** The longest pause between tries: for a server that is out of reach or busy, and for one with a fault. */
const [LONGEST_PAUSE_MS, LONGEST_PAUSE_AFTER_FAULT_MS] = [3000, 60_000];

export class Sender {
  /**
   * Why a game's steps weren't stored at the last try.
   * @type {Map<string, Problem>}
   */
  troubles = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #queues = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #tries = new Map();
  /** @type {Map<string, {timer: number, pause: number}>} */
  #plans = new Map();
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Copies} copies */
  constructor(copies) {
    this.copies = copies;
  }

  /** @param {() => void} listener Told after every try. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Sends what waits now, and from now on whatever comes to wait. */
  start() {
    this.copies.listen((copy) => isStored(copy) || this.#plan(copy.view.id, BATCH_MS));
    for (const moment of ["online", "blur", "pagehide"]) addEventListener(moment, () => this.sendAll());
    document.addEventListener("visibilitychange", () => this.sendAll());
    addEventListener("beforeunload", (leaving) => {
      const isLost = (/** @type {Copy} */ copy) => this.copies.isAtRisk(copy) && this.troubles.has(copy.view.id);
      if (this.copies.all.some(isLost)) leaving.preventDefault();
    });
    return this.sendAll();
  }

  /** What fails is tried again later. */
  sendAll() {
    return Promise.all(this.copies.all.map((copy) => isStored(copy) || this.#try(copy.view.id)));
  }

  /**
   * Sends this tab's new steps at once if anybody waits for them. The others go with the next batch.
   * @param {string} id
   */
  deliver(id) {
    const { copy, status } = this.copies.fold(id);
    const { version, daily, round } = copy.view;
    const awaited = version === 0 || daily || round || copy.shared || status !== "playing";
    if ((awaited || this.copies.isAtRisk(copy)) && !this.troubles.has(id)) this.#try(id);
  }

  /**
   * Stores a game's steps, and then does a task before any more are sent.
   * @template Answer
   * @param {string} id
   * @param {() => Promise<Answer> | Answer} task
   * @returns {Promise<Answer>}
   * @throws {Problem}
   */
  afterSending(id, task) {
    const turn = Promise.resolve(this.#queues.get(id)).then(() => this.#send(id)).then(task);
    this.#queues.set(id, turn.catch(() => null));
    return turn;
  }

  /**
   * A try that is under way takes any new steps with it, so there is no need for another.
   * @param {string} id
   */
  #try(id) {
    const tried = this.#tries.get(id) ?? this.afterSending(id, () => null).finally(() => this.#tries.delete(id));
    this.#tries.set(id, tried);
    return tried.catch((error) => error instanceof Problem || reportError(error));
  }

  /** @param {string} id */
  async #send(id) {
    const { copies, troubles } = this;
    const origin = copies.get(id)?.view.version === 0 && copies.get(id).view.forked_from?.game;
    const pause = this.#plans.get(id)?.pause ?? 0;
    try {
      if (origin && copies.has(origin)) await this.afterSending(origin, () => null);
      await send(copies, id);
      this.#cancelPlan(id);
      troubles.delete(id);
    } catch (error) {
      this.#cancelPlan(id);
      if (error instanceof Problem) this.#failed(id, error, pause);
      throw error;
    } finally {
      for (const listener of this.#listeners) listener();
    }
  }

  /**
   * @param {string} id
   * @param {Problem} problem
   * @param {number} lastPause
   */
  #failed(id, problem, lastPause) {
    if (problem.code === "embargoed" && isEmbargoed(this.copies.get(id))) return;
    this.troubles.set(id, problem);
    if (!mayPass(problem)) return;
    const longest = problem.retryable ? LONGEST_PAUSE_MS : LONGEST_PAUSE_AFTER_FAULT_MS;
    const pause = Math.min(Math.max(2 * lastPause, FIRST_PAUSE_MS), longest);
    this.#plan(id, Math.max(pause, 1000 * problem.retryAfter), pause);
  }

  /**
   * Plans the next try, unless there is a plan, or trying again is the player's to ask for.
   * @param {string} id
   * @param {number} delay
   * @param {number} pause After the last failure, if any.
   */
  #plan(id, delay, pause = 0) {
    const trouble = this.troubles.get(id);
    if (this.#plans.has(id) || (trouble && !mayPass(trouble))) return;
    this.#plans.set(id, { timer: setTimeout(() => this.#try(id), delay), pause });
  }

  /** @param {string} id */
  #cancelPlan(id) {
    clearTimeout(this.#plans.get(id)?.timer);
    this.#plans.delete(id);
  }
}

/**
 * After a 500 the steps may even be stored, which only another try can tell.
 * @param {Problem} problem
 */
export function mayPass(problem) {
  return problem.retryable || problem.status === 500;
}
