/** The game on the table: what the server has said, what is on its way there, and what is shown meanwhile. */

import { hush, say } from "../base/notices.js";
import { remember } from "../base/options.js";
import { BoardView } from "../board/board.js";
import { Frames } from "../history/frames.js";
import { History } from "../history/history.js";
import { DRAW, cardAt, parseMove } from "../moves/notation.js";
import { optimisticBoard } from "./sending/optimistic-board.js";
import { Outbox } from "./sending/outbox.js";

/** @import { Problem } from "../api/api.js" */
/** @import { Board, Game, Move } from "../api/types.js" */
/** @import { Action, Play, Run } from "./sending/actions.js" */
/** @import { Outcome, Parcel } from "./sending/delivery.js" */

/**
 * @typedef {object} News
 * @property {() => void} seated Another game is on the table.
 * @property {() => void} changed
 * @property {(action: Action) => void} acted
 * @property {(parcel: Parcel, outcome: Outcome, before: Game) => void} delivered
 * @property {(play: Play) => void} stuck
 * @property {(problem: Problem) => void} troubled
 */

export class Table {
  /**
   * An earlier moment that is shown instead of the game.
   * @type {{version: number, board: Board} | null}
   */
  past = null;
  /** @type {Move | null} */
  hint = null;
  /** @type {{[Name in keyof News]: News[Name][]}} */
  #listeners = { seated: [], changed: [], acted: [], delivered: [], stuck: [], troubled: [] };

  /**
   * @param {HTMLElement} holder
   * @param {Game} game
   */
  constructor(holder, game) {
    this.view = new BoardView(holder, "button");
    this.outbox = this.#outboxFor(game);
    this.history = new History(this.source);
    this.frames = new Frames(this.source);
  }

  get game() {
    return this.outbox.game;
  }

  get source() {
    return `/games/${this.game.id}`;
  }

  /** An open daily deal: whatever would give it away has to wait. */
  get secret() {
    return this.game.seed === null;
  }

  /**
   * @template {keyof News} Name
   * @param {Name} name
   * @param {News[Name]} listener
   */
  on(name, listener) {
    this.#listeners[name].push(listener);
  }

  /** @param {Game} game */
  seat(game) {
    this.outbox = this.#outboxFor(game);
    this.history = new History(this.source);
    this.frames = new Frames(this.source);
    this.past = this.hint = null;
    remember("game", game.id);
    // Each tab keeps its own game over a reload, and a link's deal isn't dealt twice.
    window.history.replaceState({ game: game.id }, "", "/");
    this.view.show(game.board, game.variant, game.version === 1 ? "deal" : "none");
    this.#tell("seated");
    this.outbox.send();
  }

  /** @param {Action} action */
  act(action) {
    if (this.game.status !== "playing") return;
    if (this.past && (action.kind === "play" || action.kind === "draw")) {
      say("This is an earlier position. Choose “Play from here” to go on from it.");
      return;
    }
    const hinted = this.hint && parseMove(this.hint);
    if (hinted && action.kind === "play" && action.from === hinted.from && action.size === hinted.size)
      action.to ??= hinted.to;
    this.past = this.hint = null;
    hush();
    this.#tell("acted", action);
    this.outbox.add(action);
  }

  /** @param {Move} move */
  play(move) {
    const { from, to, size } = parseMove(move);
    this.act(move === DRAW ? { kind: "draw" } : { kind: "play", ...this.run(from, size), to });
  }

  /**
   * The top cards of a pile, as the player sees them.
   * @param {string} from
   * @param {number} size
   * @returns {Run}
   */
  run(from, size) {
    return { from, size, card: cardAt(this.view.board ?? this.game.board, from, size) };
  }

  show() {
    const board = this.past?.board ?? optimisticBoard(this.game, this.outbox.pending, this.history, this.frames);
    if (board !== this.view.board) this.view.show(board, this.game.variant);
    this.view.table.setAttribute("aria-busy", String(!this.outbox.idle));
    this.#tell("changed");
  }

  /** @param {Game} game */
  #outboxFor(game) {
    // A game that has left the table still sends what it has, in silence.
    /** @type {Outbox} */
    const outbox = new Outbox(game, {
      changed: () => outbox === this.outbox && this.show(),
      delivered: (...news) => outbox === this.outbox && this.#tell("delivered", ...news),
      stuck: (play) => outbox === this.outbox && this.#tell("stuck", play),
      troubled: (problem) => outbox === this.outbox && this.#tell("troubled", problem),
    });
    return outbox;
  }

  /**
   * @template {keyof News} Name
   * @param {Name} name
   * @param {Parameters<News[Name]>} news
   */
  #tell(name, ...news) {
    for (const listener of this.#listeners[name]) Reflect.apply(listener, null, news);
  }
}
