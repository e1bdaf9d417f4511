// Where the pieces of one surface lie, in the order in which they are painted, and which of them is at a point.
// A counter is `{ id, face, spot, x, y, box }`: its centre is its spot, shifted by its height in the stack.

import { around, meet, moved, united } from "./boxes.js";
import { extentOf, paintFace } from "./faces.js";

const DEFAULT_STACK_STEP = [2, -4];
const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

export function counterOn({ stack_step: step = DEFAULT_STACK_STEP }, id, face, spot) {
  const height = spot.in_deck ? 0 : (spot.height ?? 0);
  const [x, y] = [spot.x + height * step[0], spot.y + height * step[1]];
  return { id, face, spot, x, y, box: moved(extentOf(face), x, y) };
}

export const together = (one, other) => one.x === other.x && one.y === other.y;

const lowestFirst = ({ spot: one }, { spot: other }) =>
  (one.order ?? 0) - (other.order ?? 0) || (one.height ?? 0) - (other.height ?? 0);

export class Counters {
  #byId = new Map();
  /** From the bottom up. */
  all = [];

  constructor(surface) {
    this.surface = surface;
    /** Holds the surface, and every counter that has lain on it. */
    this.extent = { left: 0, top: 0, right: surface.width || 1, bottom: surface.height || 1 };
  }

  /** Catch up with a tabletop, in which what is unchanged is the same object. Gives the boxes that look different. */
  update({ faces, spots }) {
    const [changed, arrived] = [[], []];
    for (const { id, face, spot, box } of this.all) {
      if (spots[id] === spot && faces[id] === face) continue;
      this.#byId.delete(id);
      changed.push(box);
    }
    for (const id in spots) {
      if (spots[id].surface !== this.surface.name || this.#byId.has(id)) continue;
      arrived.push(counterOn(this.surface, id, faces[id], spots[id]));
    }
    if (!changed.length && !arrived.length) return [];
    this.all = [...this.all.filter(({ id }) => this.#byId.has(id)), ...arrived].sort(lowestFirst);
    for (const counter of arrived) this.#byId.set(counter.id, counter);
    const boxes = arrived.map(({ box }) => box);
    this.extent = boxes.reduce(united, this.extent);
    return [...changed, ...boxes];
  }

  get(id) {
    return this.#byId.get(id);
  }

  /** The counters that show in a box, from the bottom up. Of a deck, that is only its top card. */
  within(box) {
    const covered = ({ spot }, next) => spot.in_deck && next?.spot.in_deck && together(spot, next.spot);
    return this.all.filter((counter, index) => meet(box, counter.box) && !covered(counter, this.all[index + 1]));
  }

  /** The topmost counter that has ink at a point. The clear parts of a picture let the pointer through. */
  at(point) {
    return this.within(around(point, 0)).findLast(({ face, x, y }) => {
      probe.reset();
      probe.translate(x - point.x, y - point.y);
      paintFace(probe, face, 0);
      return probe.getImageData(0, 0, 1, 1).data[3] > 0;
    });
  }

  /** The counters whose spot is this point, from the top down. */
  stackAt(point) {
    return this.all.filter(({ spot }) => together(spot, point)).reverse();
  }
}
