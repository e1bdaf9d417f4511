// Arrows from area to area, as layout shapes. `size` is a counter's side, in the board's units.

import { beside, closedPath, distance } from "../geometry.js";
import { INK } from "../picture.js";

export const ARROWS = { move: "#fffaf0", attack: "#ff4b1f", retreat: "#ffd83d", advance: "#6fd04a" };

export function arrowShapes(areas, arrows, size) {
  return arrows.flatMap(({ kind, path }) => {
    const points = routeThrough(areas, path);
    return points.length < 2 ? [] : arrowShape(kind, points, size, ARROWS[kind]);
  });
}

/** The centres of those of the areas that are on the board. */
export function routeThrough(areas, ids) {
  return ids.filter((id, index) => id !== ids[index - 1] && areas.has(id)).map((id) => areas.get(id).centre);
}

export function arrowShape(name, points, size, fillcolor) {
  const path = closedPath([arrowOutline(points, size, name === "attack" ? 0.12 : 0.08)]);
  return { name, type: "path", path, fillcolor, opacity: 1, line: { color: INK, width: 1.2 } };
}

// An arrow's outline. It stops short at both ends, so that the counters there can still be read.
function arrowOutline(points, size, girth) {
  const clearance = (from, to) => Math.min(0.45 * size, 0.22 * distance(from, to));
  const [first, second, previous, last] = [points[0], points[1], points.at(-2), points.at(-1)];
  const tip = towards(last, previous, clearance(last, previous));
  const neck = towards(tip, previous, Math.min(0.45 * size, 0.33 * distance(last, previous)));
  const spine = [towards(first, second, clearance(first, second)), ...points.slice(1, -1), neck];
  const flank = (width) => [
    ...spine.map((point, index) => beside(point, spine[index - 1] ?? point, spine[index + 1] ?? tip, width)),
    beside(neck, neck, tip, width + Math.sign(width) * 0.17 * size),
  ];
  return [...flank(girth * size), tip, ...flank(-girth * size).reverse()];
}

function towards(from, to, length) {
  const share = length / distance(from, to);
  return from.map((value, axis) => value + (to[axis] - value) * share);
}
