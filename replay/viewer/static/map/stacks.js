// Where each counter lies, as Plotly's layout images: side by side where there is room, and otherwise in a pile.

import { counterPicture, tallyPicture } from "./counter.js";
import { placed } from "./picture.js";

/** How small counters may be drawn so as to lie side by side, on the map and in an off-map box. */
const LEGIBLE_PIXELS = 34;
const BOXED_PIXELS = 15;

/** `size` is a counter's side, in the board's units. Pieces in `active` are lit, and lie on top. */
export function stackImages(board, areas, pieces, active, { size, scale }) {
  const stacks = new Map();
  for (const [id, piece] of Object.entries(pieces)) {
    if (areas.has(piece.at)) stacks.set(piece.at, [...(stacks.get(piece.at) ?? []), id]);
  }
  const rank = (id) => (active.includes(id) ? 1e6 : 0) + (parseFloat(pieces[id].face) || 0);
  const picture = (id) => ({ name: id, source: counterPicture(board, id, pieces[id], active.includes(id)) });

  // Southern piles overlap northern ones, as they would seem to from a seat at the table.
  const southwards = [...stacks].sort(([one], [other]) => areas.get(other).centre[1] - areas.get(one).centre[1]);
  return southwards.flatMap(([at, ids]) => {
    const area = areas.get(at);
    const smallest = Math.min(size, (area.off_map ? BOXED_PIXELS : LEGIBLE_PIXELS) / scale);
    const grid = bestGrid(ids.length, area.room);
    if (ids.length === 1 || grid.side >= smallest) {
      // A box has its name along the top.
      const centre = [area.centre[0], area.centre[1] - (area.off_map ? 6 / scale : 0)];
      return spread(ids.map(picture), centre, grid.columns, Math.min(Math.max(grid.side, smallest), size));
    }
    return pile(ids.sort((one, other) => rank(one) - rank(other)).map(picture), area.centre, size);
  });
}

function bestGrid(count, { width, height }) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = count - index;
    return { columns, side: Math.min(width / columns, height / Math.ceil(count / columns)) };
  });
  return grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
}

function spread(pictures, [x, y], columns, side) {
  const rows = Math.ceil(pictures.length / columns);
  return pictures.map((picture, index) => {
    const row = Math.floor(index / columns);
    const abreast = Math.min(columns, pictures.length - row * columns);
    return placed(picture, x + ((index % columns) - (abreast - 1) / 2) * side, y - (row - (rows - 1) / 2) * side, side);
  });
}

function pile(pictures, [x, y], side) {
  const depth = side * Math.min(0.1 * (pictures.length - 1), 0.26);
  const counters = pictures.map((picture, index) => {
    const offset = depth * (0.5 - index / (pictures.length - 1));
    return placed(picture, x + offset, y + offset, side);
  });
  const corner = 0.4 * side + depth / 2;
  return [...counters, placed({ source: tallyPicture(pictures.length) }, x + corner, y + corner, 0.42 * side)];
}
