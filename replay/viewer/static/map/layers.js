// The ground, and who holds it, as traces. A board always gives the same few, and only control and zoom change them.

import { alongside, contains, joined } from "./geometry.js";
import { INK, PAPER } from "./picture.js";

export const FRONT = { kind: "front", label: "front line", colour: INK };
export const BEYOND = "#e9e6da";

const EDGE = { color: "rgba(51, 41, 28, 0.4)", width: 0.8 };
const SHORE = { color: "#9fb1b0", width: 1 };
const TRACING = { color: "rgba(29, 26, 21, 0.55)", width: 1 };
const STROKES = { road: { width: 1.4 }, boundary: { width: 2.5, dash: "7px,4px" } };
/** The line width of the front and the towns, in pixels. It grows with the counters, up to a point. */
const boldness = ({ size, scale }) => Math.min(1 + (size * scale) / 15, 4);

const stroke = (name, strokes, line) => ({
  name,
  mode: "lines",
  line: { simplify: false, ...line },
  ...joined(strokes),
});
const rings = (areas) => areas.flatMap((area) => area.outline);

/** The land beyond the areas. */
export function landTraces({ land }) {
  return land.length ? [{ ...stroke("land", land, SHORE), fill: "toself", fillcolor: BEYOND }] : [];
}

export function groundTraces({ areas, borders, lines, traced }) {
  if (traced) {
    // The owner's map shows the ground. Only the areas' edges are drawn on it, and the boxes beside it.
    const [land, boxes] = [false, true].map((box) => areas.filter((area) => area.off_map === box));
    return [stroke("borders", rings(land), TRACING), ...groundTraces({ areas: boxes, borders: [], lines })];
  }
  const terrains = [...Map.groupBy(areas, (area) => area.colour)];
  const edges = borders.flatMap((border) => border.strokes);
  // With no borders given, each area is edged as it is painted, so that an island covers the edges of its seas.
  const edging = borders.length ? { width: 0 } : EDGE;
  return [
    stroke("coast", rings(areas), { color: "#3d4f52", width: 2 }),
    ...terrains.map(([fillcolor, some]) => ({
      ...stroke("terrain", rings(some), edging),
      fill: "toself",
      fillcolor,
    })),
    stroke("borders", edges, EDGE),
    ...lineTraces({ lines }, "road"),
  ];
}

export function lineTraces({ lines }, kind) {
  const wanted = lines.filter((line) => line.kind === kind);
  return wanted.map(({ colour, strokes }) => stroke(kind, strokes, { color: colour, ...STROKES[kind] }));
}

/** Each side's outline. It goes under the ground, and so shows as a rim round that side's land. */
export function controlTraces({ sides, areas, traced }, control) {
  if (traced) return [];
  return sides.map(({ seat, colour }) => {
    const held = areas.filter((area) => control[area.id] === seat);
    return { ...stroke(`control ${seat}`, rings(held), { color: colour, width: 9 }), opacity: 0.55 };
  });
}

/** Each side's colour over its zones, faint enough for the terrain to show through. */
export function washTraces({ sides, areas }, control) {
  return sides.map(({ seat, colour }) => ({
    ...stroke(`wash ${seat}`, rings(areas.filter((area) => control[area.id] === seat)), { width: 0 }),
    fill: "toself",
    fillcolor: colour,
    opacity: 0.13,
  }));
}

/** The front: a dark line, with each side's colour along its own flank. */
export function frontTraces({ sides, borders }, areas, control, sizes) {
  const width = boldness(sizes);
  const front = borders.filter(
    ({ areas: [one, other] }) => control[one] && control[other] && control[one] !== control[other],
  );
  const flanks = sides.map(({ seat, colour }) => {
    const strokes = front.flatMap((border) => {
      const own = areas.get(border.areas.find((id) => control[id] === seat));
      return own ? border.strokes.map((line) => inside(own, line, (0.6 * width) / sizes.scale)) : [];
    });
    return stroke(`front ${seat}`, strokes, { color: colour, width });
  });
  const line = front.flatMap((border) => border.strokes);
  return [...flanks, stroke("front", line, { color: FRONT.colour, width: 1.5 })];
}

/** A stretch of an area's edge, moved a little way into it. */
function inside({ outline }, line, depth) {
  const [from, to] = alongside(line.slice(0, 2), depth / 100);
  const onLeft = contains(outline, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  return alongside(line, onLeft ? depth : -depth);
}

/** The towns, each in its owner's colour and the shape of that side's counters. */
export function townTrace({ areas, sides }, control, sizes) {
  const [x, y] = [0, 1].map((axis) => areas.map(({ centre }) => centre[axis]));
  const masters = areas.map(({ id }) => sides.find(({ seat }) => seat === control[id]));
  const marker = {
    size: areas.map(({ landmarks }) => (landmarks.length ? 2 * boldness(sizes) : 0)),
    color: masters.map((side) => side?.colour ?? INK),
    symbol: masters.map((side) => (side === sides[0] ? "square" : "circle")),
    opacity: 1,
    line: { color: PAPER, width: 0.8 },
  };
  return { name: "towns", mode: "markers", ids: areas.map(({ id }) => id), x, y, marker };
}
