// The small pictures that lie on and beside counters.

import { BLOOD, disc, escaped, INK, PAPER, PICKED, picture, text } from "../picture.js";

const GOLD = "#e0a400";
const LANDMARKS = {
  capital: "M50 4L62 36L97 38L70 60L79 94L50 75L21 94L30 60L3 38L38 36z",
  objective: "M50 5L93 50L50 95L7 50z",
  supply: "M50 10L94 88H6z",
};

/** A row of signs, each given as its kind and, if it belongs to a side, that side's colour. */
export function landmarkPicture(signs) {
  const row = signs.map(
    ([kind, colour = GOLD], index) => `<path d="${LANDMARKS[kind] ?? LANDMARKS.objective}" transform="translate(${100 * index})"
      fill="${escaped(colour)}" stroke="${colour === GOLD ? INK : PAPER}" stroke-width="8" stroke-linejoin="round"/>`,
  );
  return picture(row.join(""), [0, 0, 100 * signs.length, 100]);
}

export const arrowPicture = (colour) =>
  picture(`<path d="M4 36h50V14L98 50L54 86V64H4z" fill="${colour}" stroke="${INK}" stroke-width="4"/>`);

/** The number of counters in a pile. */
export const tallyPicture = (count) =>
  picture(disc(50, 50, 44, PAPER, INK) + text(count, 50, 75, count > 9 ? 58 : 72, INK));

export const outlinePicture = (colour = PICKED) =>
  picture(cased('<rect x="8" y="8" width="84" height="84" rx="12"/>', colour, 8, INK));

/** A cross, laid over a counter that has just been eliminated. */
export const crossPicture = () => picture(cased('<path d="M16 16L84 84M84 16L16 84"/>', BLOOD, 13, PAPER));

/** A burst, pinned to a counter that has just been reduced. */
export function burstPicture() {
  const points = Array.from({ length: 20 }, (_, index) => {
    const [radius, angle] = [index % 2 ? 33 : 48, (index * Math.PI) / 10];
    return [Math.sin(angle), Math.cos(angle)].map((share) => Math.round(50 + radius * share));
  });
  const burst = `<path d="M${points.join("L")}Z" fill="${BLOOD}" stroke="${PAPER}" stroke-width="4"/>`;
  return picture(`${burst}<path d="M42 27h16v22h13L50 76L29 49h13z" fill="${PAPER}"/>`);
}

/** A few words on a tag. */
export function labelPicture(words, colour) {
  const size = Math.min(13, 150 / words.length);
  const width = 0.58 * size * words.length + 9;
  const tag = `<rect x="${50 - width / 2}" y="41" width="${width}" height="18" rx="9" fill="${PAPER}"
    stroke="${escaped(colour)}" stroke-width="2"/>`;
  return picture(tag + text(words, 50, 50 + 0.36 * size, size, INK));
}

/** A line with an edge of another colour, so that it shows on any ground. */
function cased(figure, colour, width, edge) {
  const stroked = (paint, wide) =>
    `<g fill="none" stroke="${paint}" stroke-width="${wide}" stroke-linecap="round">${figure}</g>`;
  return stroked(edge, width + 6) + stroked(colour, width);
}
