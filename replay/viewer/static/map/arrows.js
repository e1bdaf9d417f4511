// What the current event touched: its areas lit beneath the counters, and its arrows above them.

import { bounds, closedPath, distance } from "./geometry.js";
import { picture, placed } from "./picture.js";

const COLOURS = { move: "#fffaf0", advance: "#8fd16a", attack: "#ff5a1f", retreat: "#ffd83d" };

// Layout images, since Plotly would draw a shape either under the terrain or over the counters.
export function litAreas(areas, frame) {
  return onBoard(areas, frame.areas).map(({ id, outline }) => {
    const { left, top, width, height, centre } = bounds(outline.flat());
    const side = Math.max(width, height) * 1.1;
    const glow = `<path d="${closedPath(outline)}" transform="scale(1 -1)" fill="#fff3a0" fill-opacity=".35"
      stroke="#fffbe0" stroke-width="${side / 40}" stroke-linejoin="round"/>`;
    const view = [left - (side - width) / 2, -top - (side - height) / 2, side, side];
    return placed({ name: `area ${id}`, source: picture(glow, view) }, ...centre, side);
  });
}

/** Layout shapes. `size` is a counter's side, in the board's units. */
export function arrowShapes(areas, frame, size) {
  return frame.arrows.flatMap(({ kind, path }) => {
    const stops = path.filter((id, index) => id !== path[index - 1]);
    const points = onBoard(areas, stops).map((area) => area.centre);
    if (points.length < 2) return [];
    return {
      name: kind,
      type: "path",
      path: closedPath([arrowOutline(points, size, kind === "attack" ? 0.15 : 0.09)]),
      fillcolor: COLOURS[kind],
      opacity: 1,
      line: { color: "#1d1a15", width: 1.2 },
    };
  });
}

const onBoard = (areas, ids) => ids.flatMap((id) => areas.get(id) ?? []);

// The arrow stops short at both ends, so that the counters there can still be read.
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

/** The point `width` to the left of `[x, y]`, for someone heading from `from` to `to`. */
function beside([x, y], from, to, width) {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return [x - width * Math.sin(heading), y + width * Math.cos(heading)];
}
