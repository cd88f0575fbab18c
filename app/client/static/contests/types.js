/** The shapes that the API answers with for contests. Only the type checker reads this file. */

/** @import { Player } from "../api/types.js" */
/** @import { Audit } from "../audit/types.js" */

/** @typedef {"open" | "stands" | "void"} Status */
/** @typedef {{id: string, replay: string, variant: string, date: string, status: Status}} Case */
/** @typedef {{player: Player, reason: string | null, removed: boolean, at: string}} Statement */
/** @typedef {{moderator: Player, decision: Status, reason: string | null, at: string}} Ruling */
/** @typedef {{audit: Audit, statements: Statement[], rulings: Ruling[]}} Proceedings */
/** @typedef {Case & Proceedings & {winner: Player, opened_at: string}} Contest */

/** @typedef {Case & {answered: boolean, rulings: number}} Notice A contest of one of the player's own wins. */

export {};
