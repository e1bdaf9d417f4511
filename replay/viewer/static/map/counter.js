// A counter as a small SVG picture, 100 units square.

import { counterOf } from "../core/places.js";
import { disc, escaped, INK, inkOn, PAPER, picture, text } from "./picture.js";

const LIT = "#ffe14d";
const BADGES = { fatigued: "#f2b21b", isolated: "#16130f" };
/** Marks that mean a counter has been turned over. They show as a pale band behind its figures. */
export const WEAKENED = ["reduced", "cadre"];

const pictures = new Map();

/** A `small` counter leaves out its name, to print the rest larger. */
export function counterPicture(board, id, piece, { lit = false, small = false } = {}) {
  const [{ face, marks }, counter] = [piece, counterOf(board, id, piece)];
  const key = [Object.values(counter), face, marks, lit, small].join("\n");
  if (!pictures.has(key)) {
    const card = blank(counter.colour, cornerOf(board, counter.seat), lit);
    pictures.set(key, picture(card + heading(board, counter, face, small) + figures(counter, face, marks, small)));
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

/** A counter with no figures has its name in their place. */
function heading(board, counter, face, small) {
  const { label, size, colour } = counter;
  const ink = inkOn(colour);
  const emblem = `<g transform="translate(0 ${small ? -6 : -2})">${symbolOf(board, counter)}</g>`;
  const echelon = small ? text(size, 50, 20, 17, ink) : text(size, 50, 23, 19, ink);
  if (!face) return echelon + emblem + text(label, 49.5, 85, Math.min(28, 145 / label.length), ink);
  if (small) return echelon + emblem;
  if (!size) return text(label, 49.5, 23, Math.min(18, 135 / label.length), ink) + emblem;
  const name = text(label, 19, 38, Math.min(18, 80 / label.length), ink);
  return `<g transform="rotate(-90 20 37)">${name}</g>${echelon}${emblem}`;
}

function symbolOf({ symbols: { boxed, silhouettes } }, { symbol, label, colour }) {
  if (Object.hasOwn(silhouettes, symbol)) return `<path d="${silhouettes[symbol]}" fill="${inkOn(colour)}"/>`;
  const box = `<rect x="25" y="31" width="50" height="27" fill="${PAPER}" stroke="${INK}" stroke-width="3"/>`;
  if (!Object.hasOwn(boxed, symbol)) return box + text((symbol || label).slice(0, 3).toUpperCase(), 50, 52, 21, INK);
  return `${box}<path d="${boxed[symbol]}" fill="none" stroke="${INK}" stroke-width="3.5"/>`;
}

function figures({ colour }, face, marks, small) {
  const weakened = marks.some((mark) => WEAKENED.includes(mark));
  const badges = marks.filter((mark) => !face || !WEAKENED.includes(mark));
  const size = small ? Math.min(46, 168 / face.length) : Math.min(36, 150 / face.length);
  return [
    weakened && face ? band(small ? 56 : 61) : "",
    text(face, 49.5, 90, size, weakened ? INK : inkOn(colour)),
    ...badges.map((mark, index) => badge(mark, 83 - 66 * (index >> 1), 43 - 26 * (index % 2), small ? 16 : 13)),
  ].join("");
}

const band = (top) => `<rect x="7" y="${top}" width="85" height="${93 - top}" rx="12" fill="${PAPER}"/>`;

function badge(mark, x, y, radius) {
  const colour = BADGES[mark] ?? PAPER;
  const initial = text(mark[0].toUpperCase(), x, y + radius * 0.52, radius * 1.5, inkOn(colour));
  return disc(x, y, radius, colour, inkOn(colour)) + initial;
}
