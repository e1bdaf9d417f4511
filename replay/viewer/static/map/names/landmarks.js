// The signs of capitals, objectives and sources of supply.

import { placed } from "../picture.js";
import { landmarkPicture } from "../marks/signs.js";

const LANDMARK_PIXELS = { least: 11, most: 20 };

export const notableIn = ({ landmarks }) => landmarks.filter(({ kind }) => kind !== "town");

/** Layout images, in a row above the town, or along the top of its `counters`, which would otherwise hide them. */
export function landmarkImages({ areas, sides }, counters, { size, scale }) {
  const side = Math.min(Math.max(0.42 * size, LANDMARK_PIXELS.least / scale), LANDMARK_PIXELS.most / scale);
  const colourOf = (seat) => sides.find((one) => one.seat === seat)?.colour;
  return areas.flatMap((area) => {
    const signs = notableIn(area);
    if (!signs.length) return [];
    const [x, y] = area.centre;
    const tops = counters.filter(({ at }) => at === area.id).map((counter) => counter.y + counter.side / 2);
    const source = landmarkPicture(signs.map(({ kind, seat }) => [kind, colourOf(seat)]));
    const above = Math.max(y + 0.3 * side, ...tops) + 0.45 * side;
    return { ...placed({ source }, x, above, side), sizex: side * signs.length };
  });
}
