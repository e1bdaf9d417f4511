// Where a piece comes to rest, so that a drag can show it. The server decides, by domain/view/places.

import { contains, distance } from "../map/geometry.js";
import { neighbour } from "../map/keyboard.js";
import { plotted } from "./boxes.js";

/** Where there is no grid and no point to go to, a key moves a piece so far. */
const STRIDE = 24;
const AROUND = [0, -1, 1].flatMap((right) => [0, -1, 1].map((below) => [right, below]));

const holds = ({ x: left, y: top, width, height }, { x, y }) =>
  x >= left && x < left + width && y >= top && y < top + height;

const nearest = (points, to) => {
  const away = (point) => distance(plotted(point), plotted(to));
  return points.reduce((best, point) => (away(point) < away(best) ? point : best));
};

/** The place at which a piece that is dropped at `point` stands. */
export function snapped(surface, point) {
  return placeBy(surface, point, nearestOf) ?? point;
}

/** The next place from `point` in a heading, such as `[0, 1]` for up the map. */
export function stepped(surface, point, [east, north]) {
  const next = placeBy(surface, point, ({ grid, points }, own, turn) => {
    if (points.length) {
      const stop = (place) => ({ ...place, centre: plotted(place) });
      return neighbour(points.map(stop), stop(own), [turn * east, turn * north]);
    }
    if (!grid) return undefined;
    const { column, row } = nearestCell(grid, own);
    return cell(grid, column + turn * east, row - turn * north);
  });
  return next ?? snapped(surface, { ...point, x: point.x + STRIDE * east, y: point.y - STRIDE * north });
}

const nearestOf = ({ grid, points }, own) => (points.length ? nearest(points, own) : grid && nearestCell(grid, own));

/** The place that `choose` gives from the layout under a point, if it gives one on the same sheet. */
function placeBy({ places }, point, choose) {
  const sheet = places?.sheets.find((one) => holds(one, point));
  if (!sheet) return undefined;
  const turned = ({ x, y }) => (sheet.upside_down ? { x: sheet.width - x, y: sheet.height - y } : { x, y });
  const own = turned({ x: point.x - sheet.x, y: point.y - sheet.y });
  const zone = sheet.zones.find(({ outline }) => contains([[...outline, ...outline.slice(0, 1)]], [own.x, own.y]));
  const chosen = choose(zone?.layout ?? sheet.layout, own, sheet.upside_down ? -1 : 1);
  if (!chosen) return undefined;
  const { x, y } = turned(chosen);
  const place = { surface: point.surface, x: x + sheet.x, y: y + sheet.y };
  return holds(sheet, place) ? place : undefined;
}

function cell({ shape, x, y, across, down }, column, row) {
  const [right, below] = [shape === "pointed" ? row & 1 : 0, shape === "flat" ? column & 1 : 0];
  return { column, row, x: Math.round(x + (column + right / 2) * across), y: Math.round(y + (row + below / 2) * down) };
}

function nearestCell(grid, point) {
  const [column, row] = [(point.x - grid.x) / grid.across, (point.y - grid.y) / grid.down].map(Math.round);
  const cells = AROUND.map(([right, below]) => cell(grid, column + right, row + below));
  return nearest(cells, point);
}
