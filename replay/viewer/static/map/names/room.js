// Finds room for a name inside its own area. A box is `{ x, y, half }`, with `half` its half width and half height.

import { bounds, contains } from "../geometry.js";

/** Where a name may stand, in pixels from its best place, the nearest first. A step aside counts for less than one up or down. */
const OFFSETS = [0, 6, -6, 14, -14, 24, -24, 38, -38, 56, -56]
  .flatMap((across) => Array.from({ length: 81 }, (_, row) => [across, 2 * row - 70]))
  .map(([across, up]) => ({ across, up, cost: Math.hypot(0.7 * across, up) }))
  .sort((one, other) => one.cost - other.cost);
const REACH_PIXELS = 90;
/** A name goes so many pixels out of its way for each of its corners that this brings inside its area. */
const CORNER_PIXELS = 8;
/** So much of a name's middle, in pixels each way, always lies in its area. */
const CORE_PIXELS = 2;

export const meet = (one, other) =>
  Math.abs(one.x - other.x) < one.half[0] + other.half[0] && Math.abs(one.y - other.y) < one.half[1] + other.half[1];

/** For each area's id, a function that says whether a point is on its visible ground. Later areas lie over earlier ones. */
export function grounds(areas) {
  const boxes = areas.map(({ outline }) => {
    const { centre, width, height } = bounds(outline.flat());
    return { x: centre[0], y: centre[1], half: [width / 2, height / 2], outline };
  });
  return new Map(
    areas.map(({ id, outline }, index) => {
      const over = boxes.slice(index + 1).filter((box) => meet(box, boxes[index]));
      return [id, (point) => contains(outline, point) && !over.some((box) => contains(box.outline, point))];
    }),
  );
}

/** Whether the middle of a name at this point would lie on the ground that it `owns`. */
export const holds = (owns, x, y, scale) => cornersOf({ x, y, half: [CORE_PIXELS / scale, CORE_PIXELS / scale] }).every(owns);

/** A box that holds every place to which a name might be moved. */
export const reachOf = (box, scale) => ({ ...box, half: box.half.map((length) => length + REACH_PIXELS / scale) });

/**
 * One of the `choices` of box, moved as little as will put it on the ground that it `owns` and clear of the `taken` boxes.
 * An earlier choice wins a tie. There may be no room for any.
 */
export function roomFor(choices, owns, taken, scale) {
  let [best, least] = [undefined, Infinity];
  for (const wanted of choices) {
    const reach = reachOf(wanted, scale);
    const near = taken.filter((box) => meet(box, reach));
    for (const { across, up, cost } of OFFSETS) {
      if (cost >= least) break;
      const box = { x: wanted.x + across / scale, y: wanted.y + up / scale, half: wanted.half };
      if (near.some((other) => meet(box, other)) || !holds(owns, box.x, box.y, scale)) continue;
      const total = cost + CORNER_PIXELS * cornersOf(box).filter((corner) => !owns(corner)).length;
      if (total < least) [best, least] = [{ ...wanted, ...box }, total];
    }
  }
  return best;
}

const cornersOf = ({ x, y, half: [across, up] }) => [
  [x - across, y - up],
  [x + across, y - up],
  [x - across, y + up],
  [x + across, y + up],
];
