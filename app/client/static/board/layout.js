/** Where the piles go on a table of a given size. Three arrangements cover every variant and screen. */

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} [reach] How far a tableau pile may run down the table.
 * @property {{x: number, y: number}} [fan] The step between the waste's three cards. To the left, it runs
 *   from the top card instead of towards it.
 * @property {boolean} [namedBeside] There is room for its name on its right.
 */
/** @typedef {{foundations: number, tableau: number}} Counts */
/** @typedef {Record<string, Place>} Places */

const CARD_RATIO = 1.4;
const WIDEST_CARD = 150;

/**
 * @param {number} width
 * @param {number} height
 * @param {Counts} counts
 * @returns {Places}
 */
export function layOut(width, height, counts) {
  const wide = width > 1.15 * height;
  if (counts.foundations > 4) return (wide ? wideLayout : uprightLayout)(width, height, counts);
  return (wide && height < 500 ? wideLayout : oneDeckLayout)(width, height, counts);
}

/**
 * The tableau has the table's whole height, between the stock on its left and the foundations on its right.
 * @type {typeof layOut}
 */
function wideLayout(width, height, counts) {
  const columns = counts.foundations / 4;
  const roomy = height >= 500;
  // These are in card widths. An aisle is the extra space on each side of the tableau.
  const [pitch, margin, leastAisle] = roomy ? [1.12, 0.22, 0.42] : [1.07, 0.1, 0.16];
  const shrink = roomy || columns === 1 ? 0.9 : 0.76;
  const piles = 1 + (counts.tableau + columns * shrink) * pitch;
  const across = piles + 2 * (margin + leastAisle);
  const card = Math.floor(Math.min(width / across, height / (roomy ? 6.1 : 5.6), WIDEST_CARD));
  const aisle = Math.min(leastAisle + (width / card - across) / 3, 0.9);
  const top = Math.round(card * margin);
  const left = (width - card * (piles + 2 * aisle)) / 2;
  const tableau = left + card * (pitch + aisle);
  const foundations = tableau + card * (counts.tableau * pitch + aisle);
  const small = Math.floor(card * shrink);
  const row = card * (CARD_RATIO + (roomy ? 0.26 : 0.2));
  const fan = { x: 0, y: Math.max(18, Math.round(card * 0.37)) };
  return {
    s: place(left, top, card),
    w: { ...place(left, top + row, card), fan },
    r: place(left, top + 2 * (row + fan.y) - card * 0.08, card),
    ...several("f", counts.foundations, (index) => {
      const [column, line] = [index % columns, Math.floor(index / columns)];
      return place(
        foundations + column * small * pitch,
        top + line * small * (CARD_RATIO + pitch - 1),
        small,
      );
    }),
    ...tableauRow(counts, { left: tableau, top, card, pitch: card * pitch, bottom: height - top / 2 }),
  };
}

/**
 * For a phone held upright: a band of small foundations, then stock, waste and reserve, then the tableau.
 * @type {typeof layOut}
 */
function uprightLayout(width, height, counts) {
  const gap = Math.max(3, Math.round(width / 130));
  const card = Math.floor(Math.min((width - gap) / counts.tableau - gap, height / 7));
  const pitch = Math.min((width - 2 * gap - card) / (counts.tableau - 1), card * 1.15);
  const span = pitch * (counts.tableau - 1) + card;
  const left = (width - span) / 2;
  const small = Math.floor((span + gap * 0.7) / counts.foundations - gap * 0.7);
  const smallPitch = (span - small) / (counts.foundations - 1);
  const second = 2 * gap + small * CARD_RATIO + 2 * gap;
  const large = Math.floor(Math.min(span / 7.3, height / 7));
  const top = second + large * CARD_RATIO + 2 * gap + 8;
  return {
    // The stock is tapped most, so it lies under the thumb.
    s: place(left + span - large, second, large),
    w: { ...place(left + span - 2.2 * large, second, large), fan: { x: -Math.round(large * 0.52), y: 0 } },
    r: { ...place(left, second, large), namedBeside: true },
    ...several("f", counts.foundations, (index) => place(left + index * smallPitch, 2 * gap, small)),
    ...tableauRow(counts, { left, top, card, pitch, bottom: height - gap }),
  };
}

/**
 * One deck, laid out as everyone knows it: seven columns, with the foundations at the top right.
 * @type {typeof layOut}
 */
function oneDeckLayout(width, height, counts) {
  const spacing = width < 600 ? 1.07 : 1.16;
  const card = Math.floor(Math.min(width / (8 * spacing - 1), height / 6.2, WIDEST_CARD));
  const pitch = card * spacing;
  const left = (width - 6 * pitch - card) / 2;
  const first = Math.round(card * 0.18);
  const top = first + card * (CARD_RATIO + 0.26);
  const tableau = left + (7 - counts.tableau) * pitch;
  return {
    s: place(left, first, card),
    w: { ...place(left + pitch, first, card), fan: { x: Math.round(card * 0.46), y: 0 } },
    r: { ...place(left, top, card), namedBeside: true },
    ...several("f", counts.foundations, (index) => place(left + (3 + index) * pitch, first, card)),
    ...tableauRow(counts, { left: tableau, top, card, pitch, bottom: height - first / 2 }),
  };
}

/**
 * @param {Counts} counts
 * @param {{left: number, top: number, card: number, pitch: number, bottom: number}} row
 */
function tableauRow(counts, { left, top, card, pitch, bottom }) {
  const reach = Math.floor(bottom - top);
  return several("t", counts.tableau, (index) => ({ ...place(left + index * pitch, top, card), reach }));
}

/**
 * @param {string} letter
 * @param {number} length
 * @param {(index: number) => Place} placeOf
 * @returns {Places}
 */
function several(letter, length, placeOf) {
  return Object.fromEntries(Array.from({ length }, (_, index) => [letter + (index + 1), placeOf(index)]));
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 */
function place(x, y, width) {
  return { x: Math.round(x), y: Math.round(y), width, height: Math.round(width * CARD_RATIO) };
}
