// What lies on a game's surfaces. There is one tabletop, which is moved from position to position by each event's change.

/** What is shown is noted at this interval, so that no seek makes more changes than this. */
const KEYFRAME_EVERY = 100;
const NO_CHANGE = { surfaces: [], pieces: [] };

export class Tabletop {
  /** The position before the first change. Those below count from it. */
  #after;
  #changes = [];
  /** Each lists the faces and spots in the order of `#histories`, which takes far less room than a copy. */
  #keyframes = [{ surfaces: {}, faces: [], spots: [] }];
  /** By id, for every piece that there has been. */
  #histories = new Map();
  #shown = { surfaces: mapping(), faces: mapping(), spots: mapping() };
  #made = 0;

  constructor(after) {
    this.#after = after;
  }

  /**
   * Take the next position's change, if it has one. Returns the pieces in it, each `{ id, face, spot, oldFace, oldSpot }`,
   * with `refaced` if it was given a face. One that was removed has no `face` or `spot`.
   */
  add(packed, parts) {
    const shown = this.at(this.#after + this.#changes.length);
    const change = packed ? unpacked(packed, parts, shown) : NO_CHANGE;
    const position = this.#after + this.#changes.push(change);
    this.#remember(position, change);
    if (this.#changes.length % KEYFRAME_EVERY === 0) this.#keyframes.push(this.#keyframeOf(this.at(position)));
    return change.pieces;
  }

  /** `{ surfaces, faces, spots }` at a position. The next call changes them in place. */
  at(position) {
    const wanted = position - this.#after;
    if (Math.abs(wanted - this.#made) > KEYFRAME_EVERY) this.#restore(Math.floor(wanted / KEYFRAME_EVERY));
    while (this.#made < wanted) make(this.#shown, this.#changes[this.#made++]);
    while (this.#made > wanted) unmake(this.#shown, this.#changes[--this.#made]);
    return this.#shown;
  }

  history(id) {
    return this.#histories.get(id) ?? [];
  }

  #keyframeOf({ surfaces, faces, spots }) {
    const ids = [...this.#histories.keys()];
    return { surfaces: mapping(surfaces), faces: ids.map((id) => faces[id]), spots: ids.map((id) => spots[id]) };
  }

  #restore(number) {
    const [shown, { surfaces, faces, spots }] = [this.#shown, this.#keyframes[number]];
    let index = 0;
    for (const id of this.#histories.keys()) {
      put(shown.faces, id, faces[index]);
      put(shown.spots, id, spots[index++]);
    }
    [shown.surfaces, this.#made] = [mapping(surfaces), number * KEYFRAME_EVERY];
  }

  /** Note what befell each piece. One that only rose or sank in its stack has nothing to tell. */
  #remember(position, { pieces }) {
    for (const { id, face, spot, oldFace, oldSpot, refaced } of pieces) {
      if (!this.#histories.has(id)) this.#histories.set(id, []);
      if (refaced || !samePoint(spot, oldSpot)) this.#histories.get(id).push({ position, face: face ?? oldFace, spot });
    }
  }
}

export const samePoint = (one, other) => one?.surface === other?.surface && one?.x === other?.x && one?.y === other?.y;

/** A mapping by users' text, for which `constructor` is a key like any other. */
const mapping = (values) => Object.assign(Object.create(null), values);

function put(values, key, value) {
  if (value) values[key] = value;
  else delete values[key];
}

/** A change as lists. As mappings by id they would take ten times the room, since numbers as keys make sparse arrays. */
function unpacked({ surfaces = [], faces, spots, removed = [] }, parts, shown) {
  const [newFaces, newSpots] = [faces, spots].map((values) => new Map(Object.entries(values ?? {})));
  const gone = new Set(removed);
  const pieceOf = (id) => {
    const [oldFace, oldSpot, refaced, stays] = [shown.faces[id], shown.spots[id], newFaces.has(id), !gone.has(id)];
    const face = refaced ? parts[newFaces.get(id)] : stays ? oldFace : undefined;
    return { id, face, spot: newSpots.get(id) ?? (stays ? oldSpot : undefined), oldFace, oldSpot, refaced };
  };
  return {
    surfaces: surfaces.map((surface) => ({ surface, old: shown.surfaces[surface.name] })),
    pieces: [...new Set([...newFaces.keys(), ...newSpots.keys(), ...removed])].map(pieceOf),
  };
}

function make({ surfaces, faces, spots }, change) {
  for (const { surface } of change.surfaces) surfaces[surface.name] = surface;
  for (const { id, face, spot } of change.pieces) {
    put(faces, id, face);
    put(spots, id, spot);
  }
}

function unmake({ surfaces, faces, spots }, change) {
  for (const { surface, old } of change.surfaces) put(surfaces, surface.name, old);
  for (const { id, oldFace, oldSpot } of change.pieces) {
    put(faces, id, oldFace);
    put(spots, id, oldSpot);
  }
}
