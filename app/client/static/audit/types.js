/** The shapes of audits and records. Only the type checker reads this file. */

/** @typedef {{name: string, ok: boolean, detail: string, by_unknown_key: boolean}} Check */
/** @typedef {{name: string, detail: string}} Signal */
/** @typedef {{code: string, title: string, text: string}} Verdict */

/**
 * @typedef {object} Audit
 * @property {Verdict} verdict
 * @property {boolean} valid
 * @property {"playing" | "won" | "resigned" | null} status
 * @property {string | null} key The signer's, if the receipt holds.
 * @property {boolean} trusted Whether that key is this server's.
 * @property {Check[]} checks
 * @property {Signal[]} signals
 * @property {Signal[]} marks What makes the game worth a closer look.
 * @property {Evidence | null} [evidence] An older contest's audit has none.
 * @property {{id: string, status: import("../contests/types.js").Status} | null} [contest]
 */

/**
 * @typedef {object} Evidence
 * @property {number} moves
 * @property {number} moves_taken_back
 * @property {number} cards_hidden
 * @property {number} cards_peeked
 * @property {number} moves_after_close
 * @property {RankedWin | null} ranked_win
 */

/**
 * @typedef {object} RankedWin
 * @property {number} par
 * @property {{won: boolean, moves: number} | null} coach Null until it has played the deal.
 * @property {{wins: number, median_moves: number, fewest_moves: number} | null} field
 * @property {string} player_age
 * @property {number} earlier_looks
 */

/** @typedef {{game: string, version: number, hash: string, key: string, signature: string}} Receipt */

/**
 * It may be forged or damaged, so its events promise nothing about their data.
 * @typedef {object} GameRecord
 * @property {string} game
 * @property {{type: string, at?: number, data: Record<string, unknown> | null}[]} events
 * @property {Receipt | null} [receipt]
 */

export {};
