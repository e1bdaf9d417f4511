// A counter as a small SVG picture, 100 units square.

import { disc, escaped, INK, inkOn, PAPER, picture, text } from "./picture.js";

const LIT = "#ffe14d";
const CROSS = '<path d="M25 27L75 58M25 58L75 27"/>';
const TRACK = '<rect x="33" y="34.5" width="34" height="16" rx="8"/>';
const SYMBOLS = {
  infantry: CROSS,
  armour: TRACK,
  mechanised: CROSS + TRACK,
  marines: `${CROSS}<path d="M39 54q3.7 -5 7.3 0t7.3 0t7.3 0"/>`,
  paras: `${CROSS}<path d="M40 56q5 -8 10 0q5 -8 10 0"/>`,
  cavalry: '<path d="M25 58L75 27"/>',
  artillery: `<circle cx="50" cy="42.5" r="5" fill="${INK}"/>`,
};
const BADGES = { fatigued: "#f2b21b", isolated: "#16130f" };
/** Marks that mean a counter has been turned over. They show as a pale band behind its figures. */
export const WEAKENED = ["reduced", "cadre"];

const pictures = new Map();

/** A `small` counter leaves out its name, to print the rest larger. */
export function counterPicture(board, id, { face, marks }, { lit = false, small = false } = {}) {
  const key = [id, face, marks, lit, small].join("\n");
  if (!pictures.has(key)) {
    const counter = board.counters[id];
    const card = blank(counter.colour, cornerOf(board, counter.seat), lit);
    pictures.set(key, picture(card + heading(counter, small) + figures(counter, face, marks, small)));
  }
  return pictures.get(key);
}

export const sidePicture = (board, { seat, colour }) => picture(blank(colour, cornerOf(board, seat)));

export function markPicture(mark) {
  return picture(WEAKENED.includes(mark) ? blank("#7c7668", 2) + band(62) : badge(mark, 50, 50, 44));
}

// The first side's corners are square and the others' round, so that sides differ by more than colour.
const cornerOf = (board, seat) => (seat === board.sides[0].seat ? 1 : 24);

function blank(colour, corner, lit) {
  const card = `x="4" y="4" width="91" height="91" rx="${corner}"`;
  const edge = lit ? `stroke="${LIT}" stroke-width="8"` : `stroke="${INK}" stroke-width="3"`;
  return `<rect ${card} transform="translate(4 5)" opacity=".4"/><rect ${card} fill="${escaped(colour)}" ${edge}/>`;
}

function heading({ label, symbol, size, colour }, small) {
  const ink = inkOn(colour);
  const box = [
    `<rect x="25" y="27" width="50" height="31" fill="${PAPER}" stroke="${INK}" stroke-width="3"/>`,
    Object.hasOwn(SYMBOLS, symbol)
      ? `<g fill="none" stroke="${INK}" stroke-width="3.5">${SYMBOLS[symbol]}</g>`
      : text(symbol.slice(0, 3).toUpperCase(), 50, 51, 24, INK),
  ].join("");
  if (small) return `${text(size, 50, 20, 17, ink)}<g transform="translate(0 -4)">${box}</g>`;
  const name = text(label, 19, 38, Math.min(18, 80 / label.length), ink);
  return `<g transform="rotate(-90 20 37)">${name}</g>${text(size, 50, 23, 19, ink)}${box}`;
}

function figures({ colour }, face, marks, small) {
  const weakened = marks.some((mark) => WEAKENED.includes(mark));
  const badges = marks.filter((mark) => !WEAKENED.includes(mark));
  const size = small ? Math.min(46, 168 / face.length) : Math.min(36, 150 / face.length);
  return [
    weakened ? band(small ? 56 : 61) : "",
    text(face, 49.5, 90, size, weakened ? INK : inkOn(colour)),
    ...badges.map((mark, index) => badge(mark, 83 - 66 * (index % 2), 41 - 24 * (index >> 1), small ? 16 : 13)),
  ].join("");
}

const band = (top) => `<rect x="7" y="${top}" width="85" height="${93 - top}" rx="12" fill="${PAPER}"/>`;

function badge(mark, x, y, radius) {
  const colour = BADGES[mark] ?? PAPER;
  const initial = text(mark[0].toUpperCase(), x, y + radius * 0.52, radius * 1.5, inkOn(colour));
  return disc(x, y, radius, colour, inkOn(colour)) + initial;
}
