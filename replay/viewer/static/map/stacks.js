// Where each counter lies, as Plotly's layout images: side by side where there is room, and otherwise in a pile.

import { counterPicture } from "./looks.js";
import { placed } from "./picture.js";
import { burstPicture, crossPicture, tallyPicture } from "./marks/signs.js";

/** How small counters may be drawn so as to lie side by side, on the map and in an off-map box. */
const LEGIBLE_PIXELS = 28;
const BOXED_PIXELS = 13;
/** Below this a counter's name could not be read. */
const NAMED_PIXELS = 38;
/** As shares of a counter's side: how far it may shrink to keep off its neighbours, and how thick a pile may look. */
const MOST_SHRUNK = 0.68;
const PILE_DEPTH = 0.14;
const EDGES = 2;

/** The ids of the pieces in each area, the top of the pile first. */
export function stacksOf(pieces) {
  const ids = Object.keys(pieces).sort((one, other) => compared(pieces[one].look.order, pieces[other].look.order));
  return Map.groupBy(ids, (id) => pieces[id].at);
}

/** Compares two sort keys item by item, as Python compares tuples. */
function compared(one, other) {
  const first = one.findIndex((item, index) => item !== other[index]);
  return first < 0 ? 0 : one[first] < other[first] ? -1 : 1;
}

/**
 * Each counter as `{ id, at, x, y, side, pile }`, the uppermost last. `pile` counts the counters that lie with it.
 * `raised` pieces lie on top of their piles. Each side, as `seatOf` gives it, has a pile of its own.
 */
export function layOut(areas, stacks, raised, { size: usual, scale }, seatOf) {
  // Southern piles overlap northern ones, as they would seem to from a seat at the table.
  const southwards = [...stacks.keys()].flatMap((at) => areas.get(at) ?? []).sort((a, b) => b.centre[1] - a.centre[1]);
  return southwards.flatMap((area) => {
    const ids = stacks.get(area.id);
    const elbowRoom = clearance(area, southwards) / (ids.length > 1 ? 1 + PILE_DEPTH : 1);
    const size = Math.min(usual, Math.max(elbowRoom, MOST_SHRUNK * usual));
    const counters = ids.map((id) => ({ id, at: area.id }));
    const smallest = Math.min(size, (area.off_map ? BOXED_PIXELS : LEGIBLE_PIXELS) / scale);
    const grid = bestGrid(ids.length, area.room);
    if (ids.length === 1 || grid.side >= smallest) {
      // A box has its name along the top.
      const centre = [area.centre[0], area.centre[1] - (area.off_map ? 7 / scale : 0)];
      return spread(counters, centre, grid.columns, ids.length === 1 ? size : Math.min(grid.side, size));
    }
    const upwards = counters.reverse().sort((one, other) => raised.has(one.id) - raised.has(other.id));
    const sides = [...Map.groupBy(upwards, ({ id }) => seatOf(id))].sort(([one], [other]) => one.localeCompare(other));
    const side = sides.length > 1 ? Math.min(size, MOST_SHRUNK * usual) : size;
    return sides.flatMap(([, own], index) => {
      const across = (index - (sides.length - 1) / 2) * side * (1 + PILE_DEPTH);
      const centre = [area.centre[0] + across, area.centre[1]];
      return own.length > 1 ? pile(own, centre, side) : spread(own, centre, 1, side);
    });
  });
}

export function counterAt(counters, [across, up]) {
  return counters.findLast(({ x, y, side }) => Math.max(Math.abs(across - x), Math.abs(up - y)) <= side / 2);
}

/** The counters as layout images. `change` says which pieces are `lit` and `reduced`, and holds the `fallen`. */
export function counterImages(counters, pieces, change, scale) {
  return counters.flatMap(({ id, x, y, side, pile, top }) => {
    const fallen = change.fallen.get(id);
    const style = { lit: change.lit.has(id), small: side * scale < NAMED_PIXELS };
    const source = counterPicture(fallen ?? pieces[id], style);
    const least = Math.min(12 / scale, 0.6 * side);
    const pinned = (sign, corner, share) =>
      placed({ source: sign }, x + corner * 0.45 * side, y + 0.45 * side, Math.max(share * side, least));
    return [
      placed(fallen ? { source, opacity: 0.8 } : { name: id, source }, x, y, side),
      fallen && placed({ source: crossPicture() }, x, y, side),
      top && pinned(tallyPicture(pile), 1, 0.36),
      change.reduced.has(id) && pinned(burstPicture(), -1, 0.66),
    ].filter(Boolean);
  });
}

/** The side of the largest counter that would not touch one like it in another `occupied` area. */
function clearance({ centre: [x, y] }, occupied) {
  const gaps = occupied.map(({ centre }) => Math.max(Math.abs(centre[0] - x), Math.abs(centre[1] - y)));
  return Math.min(...gaps.filter((gap) => gap > 0));
}

function bestGrid(count, { width, height }) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = count - index;
    return { columns, side: Math.min(width / columns, height / Math.ceil(count / columns)) };
  });
  return grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
}

function spread(counters, [x, y], columns, side) {
  const rows = Math.ceil(counters.length / columns);
  return counters.map((counter, index) => {
    const row = Math.floor(index / columns);
    const abreast = Math.min(columns, counters.length - row * columns);
    const [across, down] = [(index % columns) - (abreast - 1) / 2, row - (rows - 1) / 2];
    return { ...counter, x: x + across * side, y: y - down * side, side };
  });
}

function pile(counters, [x, y], side) {
  const last = counters.length - 1;
  const depth = side * Math.min(0.08 * last, PILE_DEPTH);
  return counters.map((counter, index) => {
    // Only the top few show an edge: many more would merge into a black one.
    // The rest lie a hair apart, since Plotly draws only one image in any one place.
    const below = last - index;
    const offset = depth * (Math.min(below / Math.min(last, EDGES), 1 + below / 1000) - 0.5);
    return { ...counter, x: x + offset, y: y - offset, side, pile: counters.length, top: index === last };
  });
}
