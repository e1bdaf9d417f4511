// Each piece's look, as replay/diagram/viewer_data.py sends it: unpacks it, and makes a picture of it.

import { picture } from "./picture.js";

const pictures = new Map();

/** A piece's counter as an image's source. A `small` one leaves out its name, to print the rest larger. */
export function counterPicture({ look }, { lit = false, small = false } = {}) {
  const body = (lit ? look.lit : look.card) + (small ? look.small : look.usual);
  if (!pictures.has(body)) pictures.set(body, picture(body));
  return pictures.get(body);
}

/**
 * A patch that gives each piece named in a frame's `looks` its new `look`: the SVG of its `card`, plain and `lit`, and of
 * its `usual` and `small` printing; its marks' `signs`; its `order` in a pile; and whether it is `weakened`.
 */
export function looksPatch(looks, parts) {
  const pieces = Object.entries(looks ?? {}).map(([id, number]) => [id, { look: unpacked(parts[number], parts) }]);
  return pieces.length ? { pieces: Object.fromEntries(pieces) } : {};
}

function unpacked({ card, lit, usual, small, signs, ...rest }, parts) {
  const joined = (numbers) => numbers.map((number) => parts[number]).join("");
  return {
    ...rest,
    card: parts[card],
    lit: parts[lit],
    usual: joined(usual),
    small: joined(small),
    signs: Object.entries(signs).map(([mark, number]) => [mark, parts[number]]),
  };
}
