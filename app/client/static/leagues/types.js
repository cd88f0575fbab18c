/** The shapes that the API answers with for leagues. Only the type checker reads this file. */

/** @import { Game, Player } from "../api/types.js" */

/** @typedef {{id: string, player: Player, organiser: boolean}} Seat */
/** @typedef {{id: string, name: string, seats: Seat[], your_seat: string}} League */
/** @typedef {{league: {id: string, name: string | null}, seat_of: Player | null}} Invitation */
/** @typedef {{kind: string, player: Player, by: Player | null, replaced: Player | null, at: string}} Change */

/** @typedef {{variant: string, opens_at: string, closes_at: string, undo: boolean}} Terms */
/** @typedef {{id: string | null, status: Game["status"]}} OwnGame It has no id if the seat's last holder played it. */
/** @typedef {Terms & {number: number, commitment: string, par: number, seed: string | null, game: OwnGame | null}} Round */

/**
 * @typedef {object} WaitingRound
 * @property {{id: string, name: string}} league
 * @property {number} number
 * @property {string} variant
 * @property {string} closes_at
 * @property {boolean} begun
 */

/** @typedef {{rank: number, seat: string, player: Player, removed: boolean, points: number}} Place */
/** @typedef {Place & {played: number, won: number}} Standing */
/** @typedef {{home: number, moves: number, elapsed_ms: number, rewinds: number}} Figures */
/** @typedef {Place & Figures & {won: boolean, replay: string, void: boolean}} Attempt */

export {};
