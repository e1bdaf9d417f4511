// What other parts of the page draw over the map, as layout images and shapes.

import { arrowShape, routeThrough } from "./arrows.js";
import { labelPicture, outlinePicture } from "./signs.js";
import { PAPER, placed } from "../picture.js";
import { washImage } from "./washes.js";

const LABEL_PIXELS = 90;

/** The overlays as `shapes`, and as images `under` and `over` the `counters`. `foremost` washes outrank all others. */
export function overlaid(overlays, areas, counters, { size, scale }) {
  const all = (list) => [...overlays.values()].flatMap((marks) => marks[list] ?? []);
  const marked = all("areas").filter(({ id }) => areas.has(id));
  const outlined = new Set(all("pieces"));
  const outlines = counters
    .filter(({ name }) => outlined.has(name))
    .map(({ x, y, sizex }) => placed({ source: outlinePicture() }, x, y, 1.3 * sizex));
  const labels = marked
    .filter(({ label }) => label)
    .map(({ id, label, colour }) => {
      const [x, y] = areas.get(id).centre;
      return placed({ source: labelPicture(String(label), colour) }, x, y - 0.55 * size, LABEL_PIXELS / scale);
    });
  const wash = ({ id, colour }) => washImage(areas.get(id), colour, 0.45, scale);
  return {
    foremost: marked.filter(({ foremost }) => foremost).map(wash),
    under: marked.filter(({ foremost }) => !foremost).map(wash),
    over: [...outlines, ...labels],
    shapes: all("paths").flatMap((path) => pathShapes(path, routeThrough(areas, path.areas), size)),
  };
}

function pathShapes({ colour, dashed, arrow }, points, size) {
  if (points.length < 2) return [];
  if (arrow) return [{ ...arrowShape("overlay", points, size, colour), opacity: dashed ? 0.7 : 1 }];
  const line = (style) => ({ name: "overlay", type: "path", path: `M${points.join("L")}`, opacity: 1, line: style });
  return [line({ color: PAPER, width: 6 }), line({ color: colour, width: 3.5, dash: dashed ? "7px,5px" : "solid" })];
}
