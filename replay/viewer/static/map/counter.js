// A counter as a small SVG picture, 100 units square.

import { picture } from "./picture.js";

const LIT = "#ffe14d";
const INK = "#1d1a15";
const PAPER = "#fffaf0";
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
const WEAKENED = ["reduced", "cadre"];

const pictures = new Map();

export function counterPicture(board, id, { face, marks }, lit = false) {
  const key = JSON.stringify([id, face, marks, lit]);
  if (!pictures.has(key)) {
    const counter = board.counters[id];
    // The first side's corners are square and the others' round, so that sides differ by more than colour.
    const corner = counter.seat === board.sides[0].seat ? 2 : 20;
    pictures.set(key, picture(blank(counter.colour, corner, lit) + print(counter, face, marks)));
  }
  return pictures.get(key);
}

export function markPicture(mark) {
  return picture(WEAKENED.includes(mark) ? blank("#7c7668", 2) + band() : badge(mark, 50, 50, 44));
}

/** The number of counters in a pile. */
export function tallyPicture(count) {
  return picture(disc(50, 50, 44, PAPER, INK) + text(count, 50, 74, count > 9 ? 56 : 68, INK));
}

function blank(colour, corner, lit) {
  const card = `x="3" y="3" width="92" height="92" rx="${corner}"`;
  const edge = lit ? `stroke="${LIT}" stroke-width="7"` : `stroke="${INK}" stroke-width="3"`;
  return `<rect ${card} transform="translate(5 5)" opacity=".45"/><rect ${card} fill="${escaped(colour)}" ${edge}/>`;
}

function print({ label, symbol, size, colour }, face, marks) {
  const ink = inkOn(colour);
  const weakened = marks.some((mark) => WEAKENED.includes(mark));
  const badges = marks.filter((mark) => !WEAKENED.includes(mark));
  return [
    text(label, 49, 22, Math.min(21, 135 / label.length), ink),
    `<rect x="25" y="27" width="50" height="31" fill="${PAPER}" stroke="${INK}" stroke-width="3"/>`,
    symbol in SYMBOLS
      ? `<g fill="none" stroke="${INK}" stroke-width="3">${SYMBOLS[symbol]}</g>`
      : text(symbol.slice(0, 3).toUpperCase(), 50, 51, 23, INK),
    `<g transform="rotate(-90 19 42)">${text(size, 19, 42, 15, ink)}</g>`,
    weakened ? band() : "",
    text(face, 49, 90, Math.min(35, 150 / face.length), weakened ? INK : ink),
    ...badges.map((mark, index) => badge(mark, 85 - 70 * (index >> 1), 46 - 30 * (index % 2), 14)),
  ].join("");
}

const band = () => `<rect x="8" y="62" width="82" height="31" rx="6" fill="${PAPER}"/>`;

function badge(mark, x, y, radius) {
  const colour = BADGES[mark] ?? PAPER;
  const initial = text(mark[0].toUpperCase(), x, y + radius * 0.52, radius * 1.5, inkOn(colour));
  return disc(x, y, radius, colour, inkOn(colour)) + initial;
}

function disc(x, y, radius, colour, rim) {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}" stroke="${rim}" stroke-width="${radius / 7}"/>`;
}

function text(words, x, y, size, colour) {
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${colour}">${escaped(words)}</text>`;
}

function inkOn(colour) {
  const [red, green, blue] = colour.match(/[\da-f]{2}/gi)?.map((pair) => parseInt(pair, 16)) ?? [];
  return 0.3 * red + 0.59 * green + 0.11 * blue > 145 ? INK : PAPER;
}

const escaped = (words) => String(words).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
