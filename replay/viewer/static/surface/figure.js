// The Plotly figure that lies over the canvases: what the step did, the overlays, the trail and the keyboard's cursor.
// Plotly's cost is by the shape, so all marks of one look are one path.

import { viewport } from "../map/camera.js";
import { closedPath } from "../map/geometry.js";
import { ARROWS, arrowShape } from "../map/marks/arrows.js";
import { BLOOD, INK, LIT, PICKED } from "../map/picture.js";
import { around, grown, moved, plotted, plottedCorners } from "./boxes.js";
import { together } from "./counters.js";
import { bodyOf } from "./faces.js";

/** Sizes on the surface, each with the least and most pixels that it may take on the screen. */
const ARROW = { usual: 52, least: 28, most: 56 };
const RING = { usual: 48, least: 14, most: 200 };

const sized = ({ usual, least, most }, scale) => Math.min(Math.max(usual * scale, least), most) / scale;

/** `trail` is the spots that a piece has been at, and `cursor` the point that the keyboard is on. */
export function figureOf(camera, counters, { action, ghosts, overlays, trail, cursor }) {
  const { scale } = camera;
  const here = (point) => point?.surface === counters.surface.name;
  const all = (list) => overlays.flatMap((marks) => marks[list] ?? []);
  const bodies = (some) => some.map(({ face, x, y }) => grown(moved(bodyOf(face), x, y), 2 / scale));
  const outlines = (ids) => closedPath(bodies(ids.flatMap((id) => counters.get(id) ?? [])).map(plottedCorners));
  const crosses = bodies(ghosts.filter(({ removed }) => removed)).map(plottedCorners);
  const size = sized(ARROW, scale);
  const shapes = [
    ...all("areas").flatMap(({ id, colour }) => (here(id) ? ring("highlight", id, colour, scale) : [])),
    ...cased("lit", outlines(action.lit.map(({ id }) => id)), LIT),
    ...cased("left", closedPath(bodies(ghosts.filter(({ removed }) => !removed)).map(plottedCorners)), BLOOD),
    ...cased("removed", crosses.map(([a, b, c, d]) => `M${a}L${c}M${b}L${d}`).join(""), BLOOD),
    ...cased("picked", outlines(all("pieces")), PICKED),
    ...cased("band", closedPath(all("band").map(plottedCorners)), PICKED),
    ...moveShapes(
      action.moves.filter(({ to }) => here(to)),
      size,
    ),
    ...all("paths").flatMap(({ areas, colour }) => {
      const points = areas.filter((point, index) => here(point) && !(index && together(point, areas[index - 1])));
      return points.length < 2 ? [] : arrowShape("overlay", points.map(plotted), 1.5 * size, colour);
    }),
    ...(here(cursor) ? [ring("cursor", cursor, INK, scale)] : []),
  ];
  return { data: trailTraces(trail, here), layout: { ...viewport(camera), shapes } };
}

/** A line with a dark edge, which shows on any art. */
function cased(name, path, color) {
  const stroke = (line) => ({ name, type: "path", path, opacity: 1, line });
  return path ? [stroke({ color: INK, width: 4.5 }), stroke({ color, width: 2.5 })] : [];
}

function ring(name, point, color, scale) {
  const [[x0, y0], , [x1, y1]] = plottedCorners(around(point, sized(RING, scale)));
  return { name, type: "circle", x0, y0, x1, y1, opacity: 1, fillcolor: `${color}44`, line: { color, width: 3 } };
}

function moveShapes(moves, size) {
  const routes = new Map(moves.map(({ from, to }) => [plotted(from), plotted(to)]).map((ends) => [`${ends}`, ends]));
  const arrows = [...routes.values()].map((ends) => arrowShape("move", ends, size, ARROWS.move));
  return arrows.length ? [{ ...arrows[0], path: arrows.map(({ path }) => path).join(""), fillrule: "nonzero" }] : [];
}

/** The trail breaks wherever the piece was off this surface. */
function trailTraces(trail, here) {
  if (!trail.some(here)) return [];
  const points = trail.map((spot) => (here(spot) ? plotted(spot) : [null, null]));
  const [x, y] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const marker = { size: 8, color: PICKED, line: { color: INK, width: 1.5 } };
  return [
    { name: "trail edge", mode: "lines", x, y, line: { color: INK, width: 5 } },
    { name: "trail", mode: "lines+markers", x, y, line: { color: PICKED, width: 2.5 }, marker },
  ];
}
