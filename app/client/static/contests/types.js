/** The shapes that the API answers with for contests. Only the type checker reads this file. */

/** @import { Player } from "../api/types.js" */
/** @import { Audit } from "../audit/types.js" */

/** @typedef {{league: string, number: number}} Round */
/** @typedef {"open" | "stands" | "void"} Status */
/** @typedef {{id: string, replay: string, variant: string, date: string, status: Status, round: Round | null}} Case */
/** @typedef {{player: Player, reason: string | null, removed: boolean, answer: boolean, at: string}} Statement */
/** @typedef {{moderator: Player, played: boolean, decision: Status, reason: string | null, at: string}} Ruling */
/** @typedef {{audit: Audit, statements: Statement[], rulings: Ruling[]}} Proceedings */
/** @typedef {{awaits_ruling: boolean, may_rule: boolean, has_judge: boolean, recused: string | null}} Moderation */
/** @typedef {Case & Proceedings & Moderation & {winner: Player, opened_at: string, own: boolean, stated: boolean}} Contest */

/** @typedef {Case & {answered: boolean, rulings: number}} Notice A contest of the player's win, or with their statement. */

export {};
