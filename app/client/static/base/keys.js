/** Reads a key event the same on any keyboard layout. */

/** What a letter key types where the layout isn't Latin, or while an input method has the keyboard. */
const NOT_LATIN = /[^\p{ASCII}\p{Script=Latin}]|^Process$/u;

/**
 * The key in lower case: "d", "3", "?", "arrowleft". A Latin letter is the one that it types, wherever the
 * layout has put it (Dvorak). Any other letter (Russian) is the Latin one in its place, and the top row gives
 * digits without Shift (AZERTY).
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  const [, digit, letter] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  if (digit && !shiftKey) return digit;
  // Hebrew has an apostrophe in place of W.
  const foreign = NOT_LATIN.test(key) || (letter === "W" && key === "'");
  return (letter && foreign ? letter : key).toLowerCase();
}
