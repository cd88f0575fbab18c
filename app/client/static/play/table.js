/** The game on the table: what the server has said, what is on its way there, and what is shown meanwhile. */

import { hush, say } from "../base/notices.js";
import { BoardView } from "../board/board.js";
import { Frames } from "../history/frames.js";
import { DRAW, cardAt, parseMove } from "../moves/notation.js";
import { dealOf } from "../rounds/deal-of.js";
import { stepFor } from "./actions.js";
import { presentOf } from "./present.js";
import { convertOldOutbox } from "./sending/old-outbox.js";
import { Outbox } from "./sending/outbox.js";
import { TableEvents } from "./table-events.js";

/** @import { Board, Game, Move } from "../api/types.js" */
/** @import { Action } from "./actions.js" */
/** @import { Run } from "./legal-moves.js" */
/** @import { PositionId, Step } from "./sending/steps.js" */

export class Table extends TableEvents {
  /**
   * An earlier moment that is shown instead of the game.
   * @type {{version: number, board: Board} | null}
   */
  past = null;
  /** @type {Move | null} */
  hint = null;
  /**
   * The server's last word on each position that this page has had.
   * @type {Map<PositionId, Game>}
   */
  told = new Map();
  /** The names of the commands that the server has yet to answer. */
  commands = new Set();
  /** @type {Step | undefined} */
  lastStep;
  loadingHistory = false;

  /**
   * Nothing is shown or sent before `seat`.
   * @param {HTMLElement} holder
   * @param {Game} game
   */
  constructor(holder, game) {
    super();
    this.view = new BoardView(holder, "button");
    this.outbox = this.#newOutbox(game);
    this.frames = new Frames(this.source);
    this.present = presentOf(this);
    this.on("changed", () => this.#draw());
  }

  get game() {
    return this.outbox.game;
  }

  get history() {
    return this.outbox.history;
  }

  get source() {
    return this.history.source;
  }

  get secret() {
    return dealOf(this.game).secret;
  }

  /**
   * Puts a game on the table.
   * @param {Game} game
   */
  seat(game) {
    this.outbox = this.outboxFor(game);
    this.frames = new Frames(this.source);
    this.told.clear();
    this.past = this.hint = null;
    // Each tab keeps its own game over a reload, and a link's deal isn't dealt twice.
    window.history.replaceState({ game: game.id }, "", "/");
    this.view.show(game.board, game.variant, game.version === 1 ? "deal" : "none");
    this.tell("seated");
    this.outbox.send();
  }

  /**
   * Shows an action as done and has it stored, or does neither.
   * @param {Action} action
   */
  act(action) {
    if (this.game.status !== "playing") return;
    const isMove = action.kind === "play" || action.kind === "draw";
    if (!this.game.undo_allowed && (!isMove || this.past))
      return say(
        `This round has no undo: every move stands.${this.past ? " Go back to now to play on." : ""}`,
      );
    if (this.past && isMove)
      return say("This is an earlier position. Choose “Play from here” to go on from it.");
    const hinted = this.hint && parseMove(this.hint);
    if (hinted && action.kind === "play" && action.from === hinted.from && action.size === hinted.size)
      action.to ??= hinted.to;
    const step = this.outbox.halted ? "unknown" : stepFor(action, this.present);
    if (typeof step === "string") return this.tell("refused", action, step);
    if (step) this.outbox.add((this.lastStep = step));
    this.returnToPresent(step ?? undefined);
  }

  /** @param {Move} move */
  play(move) {
    const { from, to, size } = parseMove(move);
    this.act(move === DRAW ? { kind: "draw" } : { kind: "play", ...this.run(from, size), to });
  }

  /**
   * Clears the past, the hint and the notice away, as any action of the player's does.
   * @param {Step} [step]
   */
  returnToPresent(step) {
    this.past = this.hint = null;
    hush();
    this.tell("acted", step);
    this.show();
  }

  /**
   * Takes in a later version of the game. Under unsent steps it is left for the outbox to find.
   * @param {Game} game
   */
  learn(game) {
    if (game.id !== this.game.id || game.version <= this.game.version || !this.outbox.idle) return;
    this.outbox.game = game;
    this.show();
  }

  /**
   * Like `learn`, for news from somewhere else.
   * @param {Game} game
   */
  catchUp(game) {
    const { position, status } = this.game;
    this.learn(game);
    if (position !== this.game.position || status !== this.game.status) this.tell("overtaken");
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
    this.tell("changed");
    const busy = !this.outbox.idle || this.commands.size > 0 || this.loadingHistory;
    this.view.table.setAttribute("aria-busy", String(busy));
  }

  /**
   * An outbox with what earlier pages left unsent of a game, which need not be the one on the table.
   * @param {Game} game
   */
  outboxFor(game) {
    const lost = convertOldOutbox(game);
    const reason = "An older version of this page had not sent them.";
    if (lost.length > 0) queueMicrotask(() => this.tell("dropped", lost, reason, game));
    return this.#newOutbox(game);
  }

  #draw() {
    const { game, frames, view } = this;
    this.told.set(game.position, game);
    for (const version of [game.version, game.position]) frames.keep(version, game.board);
    const before = this.present.id;
    this.present = presentOf(this);
    if (this.present.id !== before) this.hint = null;
    const board = this.past?.board ?? this.present.board;
    if (board !== view.board) view.show(board, game.variant);
  }

  /** @param {Game} game */
  #newOutbox(game) {
    // A game that has left the table still sends what it has, and speaks only of what it drops.
    /** @type {Outbox} */
    const outbox = new Outbox(game, {
      changed: () => outbox === this.outbox && this.show(),
      stored: (steps, before) => outbox === this.outbox && this.tell("stored", steps, before),
      overtaken: () => outbox === this.outbox && this.tell("overtaken"),
      dropped: (steps, reason) => this.tell("dropped", steps, reason, game),
    });
    return outbox;
  }
}
