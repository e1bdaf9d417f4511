// The pieces that a player has picked up, and where they would come down.

import { samePoint } from "../core/tabletop.js";
import { around, meet } from "../surface/boxes.js";
import { snapped, stepped } from "../surface/snapping.js";

/** Where nothing else places it, a piece that is put down this near to another joins its stack. */
const STACKING_REACH = 16;
const ON_TOP = Number.MAX_SAFE_INTEGER;

export class Load {
  #map;
  /** The spot of the piece that follows the pointer. The others keep their distances from it. */
  #lead;
  /** Where that piece is now, if it is over the map. */
  point;

  /** `pieces` run from the bottom up, and `seen` is the position at which they were picked up. */
  constructor(map, pieces, seen, lead = pieces.at(-1).spot) {
    [this.#map, this.pieces, this.seen, this.#lead] = [map, pieces, seen, lead];
  }

  /** Hold the pieces where they lie, or in the middle of the view if they lie elsewhere. */
  hover() {
    const { surface, x, y } = this.#isHere ? this.#lead : this.#resting(this.#map.pointAt(this.#map.camera.centre));
    this.point = { surface, x, y };
  }

  step(heading) {
    if (this.point?.surface !== this.#map.counters.surface.name) this.hover();
    this.point = stepped(this.#map.counters.surface, this.point, heading);
  }

  /** Each piece with the point `to` which it would go. */
  get landing() {
    return this.#spread(this.#resting(this.point)).map((piece) => ({ ...piece, to: this.#resting(piece.to) }));
  }

  /** The pieces as the map is to show them: following the pointer, or if `landed` on the stacks that they join. */
  shown(landed) {
    if (!this.point) return [];
    const pieces = landed ? this.landing : this.#spread(this.point);
    return pieces.map(({ id, face, spot, to }, index) => {
      const under = pieces.slice(0, index).filter((other) => samePoint(other.to, to)).length;
      const height = under + (landed ? this.#others(to, 0).length : 0);
      return { id, face: spot ? undefined : face, spot: { ...to, at: "", height, order: ON_TOP } };
    });
  }

  get #isHere() {
    return this.#lead?.surface === this.#map.counters.surface.name;
  }

  /** Pieces that come from another surface arrive as one stack. */
  #spread({ surface, x, y }) {
    const lead = this.#lead;
    const kept = ({ spot }) => ({ surface, x: x + spot.x - lead.x, y: y + spot.y - lead.y });
    return this.pieces.map((piece) => ({ ...piece, to: this.#isHere ? kept(piece) : { surface, x, y } }));
  }

  #resting(point) {
    const place = snapped(this.#map.counters.surface, point);
    const { surface, x, y } = (place === point && this.#others(point, STACKING_REACH).at(-1)?.spot) || place;
    return { surface, x, y };
  }

  #others(point, reach) {
    const [near, own] = [around(point, reach), new Set(this.pieces.map(({ id }) => id))];
    return this.#map.counters.all.filter(({ id, spot }) => !own.has(id) && meet(near, around(spot, 0)));
  }
}
