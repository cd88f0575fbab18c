/** The checks that come with seals and saved receipts, for a player who has never heard of a hash. */

/** @type {Record<string, {question: string, meaning: string, rare: true}>} */
export const SEAL_CHECKS = {
  seal: {
    question: "Does it agree with its round's seal?",
    meaning: `When a round closes, the server signs a list of its results: the seal. A game that is added or
      changed after that doesn't match the list.`,
    rare: true,
  },
  signature: {
    question: "Is the seal as it was signed?",
    meaning: `The server signs each seal with the secret key of its receipts. Change anything in the seal, and
      the signature stops fitting.`,
    rare: true,
  },
  results: {
    question: "Are all its results there?",
    meaning: "The signature covers the whole list, so no result can be added, dropped or changed.",
    rare: true,
  },
  times: {
    question: "Was the deal fixed before anyone played it?",
    meaning: "A game from before then could have been dealt many times over, until one came out well.",
    rare: true,
  },
  seal_chain: {
    question: "Are the seals up to it unchanged?",
    meaning: `Each seal holds a fingerprint of all the seals before it. Rewrite an old one, even with the key,
      and it no longer fits any later seal that someone has kept.`,
    rare: true,
  },
  saved_receipt: {
    question: "Is the saved receipt as it was signed?",
    meaning: "Change anything in a receipt, and its signature stops fitting.",
    rare: true,
  },
  same_ending: {
    question: "Is it the game that the saved receipt is for?",
    meaning: `The receipt holds the game's last fingerprint. A game that was rewritten has another, even if the
      server signed it anew.`,
    rare: true,
  },
  kept: {
    question: "Does this server still have what it signed?",
    meaning: "Games are never deleted or changed here, so what the server signed must be stored just so.",
    rare: true,
  },
};
