// What one event did to the pieces, and where a reader should look.

import { around, common, plottedCorners, united } from "./boxes.js";
import { together } from "./counters.js";

/** An event that touches more pieces than this lays out a position. Lighting them all would show nothing. */
const MOST_TOUCHED = 120;
/** So large a share of a surface's pieces, at each edge, may lie outside its opening view. */
const STRAYS = 0.04;
const MARGIN = 250;
/** If they are spread over this share of it, it is shown whole. */
const NEARLY_ALL = 0.7;

const area = ({ left, top, right, bottom }) => (right - left) * (bottom - top);

/**
 * The pieces that a frame moved, added or changed (`lit`, each `{ id, spot }`); its `moves` within a surface, each
 * `{ from, to }`; and the pieces that have `gone` from a surface, each as it was: `{ id, spot, face, removed }`.
 */
export function actionOf({ changed = [] }) {
  const action = { lit: [], moves: [], gone: [] };
  for (const { id, oldSpot: from, spot: to, oldFace, refaced } of changed) {
    const left = from && from.surface !== to?.surface;
    const shifted = from && !left && !together(from, to);
    // A piece that only rose or sank, because another joined or left its stack, has done nothing.
    if (to && (left || shifted || refaced)) action.lit.push({ id, spot: to });
    if (shifted) action.moves.push({ from, to });
    if (left) action.gone.push({ id, spot: from, face: oldFace, removed: !to });
  }
  return action.lit.length + action.gone.length > MOST_TOUCHED ? { lit: [], moves: [], gone: [] } : action;
}

/** The points at which an action is best watched, all on one surface. That is the one `shown`, if it will do. */
export function sceneOf({ lit, moves, gone }, shown, main) {
  const [arrivals, departures] = [lit, gone].map((pieces) => pieces.map(({ spot }) => spot));
  const on = (name, spots) => spots.filter(({ surface }) => surface === name);
  const choices = [on(shown, arrivals), on(main, arrivals), on(main, departures), arrivals, departures];
  const [first] = choices.find((spots) => spots.length) ?? [];
  return first ? on(first.surface, [...arrivals, ...departures, ...moves.map(({ from }) => from)]) : [];
}

/** The name of the game's map proper: the largest surface that is in use. Charts may well hold more pieces. */
export function mainSurface({ surfaces, spots }) {
  const used = new Set(Object.values(spots).map(({ surface }) => surface));
  const rank = ({ name, width, height }) => (used.has(name) ? width * height : -1 / (width * height));
  return Object.values(surfaces).sort((one, other) => rank(other) - rank(one))[0]?.name;
}

/** The corners of the part of a surface on which its counters lie, but for a few strays. */
export function occupiedCorners({ all, extent }) {
  if (!all.length) return plottedCorners(extent);
  const skipped = Math.floor(STRAYS * all.length);
  const [xs, ys] = ["x", "y"].map((axis) => all.map((counter) => counter[axis]).sort((a, b) => a - b));
  const ends = [skipped, -1 - skipped].map((index) => around({ x: xs.at(index), y: ys.at(index) }, MARGIN));
  const occupied = common(united(...ends), extent);
  return plottedCorners(area(occupied) > NEARLY_ALL * area(extent) ? extent : occupied);
}
