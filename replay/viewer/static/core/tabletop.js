// What lies on a game's surfaces. There is one tabletop, which is moved from position to position by each event's change.

/** What is shown is noted at this interval, so that no seek makes more changes than this. */
const KEYFRAME_EVERY = 100;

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

  /** Take the next position's change, if it has one. Returns it with what it replaces, as `before`. */
  add(packed, parts) {
    const shown = this.at(this.#after + this.#changes.length);
    const change = packed && unpacked(packed, parts, shown);
    const position = this.#after + this.#changes.push(change);
    if (change) this.#remember(position, change);
    if (this.#changes.length % KEYFRAME_EVERY === 0) this.#keyframes.push(this.#keyframeOf(this.at(position)));
    return change;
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
  #remember(position, { faces, spots, removed, before }) {
    for (const id of Object.keys(before.spots)) {
      const [face, spot] = [faces[id] ?? before.faces[id], spots[id] ?? (removed.includes(id) ? undefined : before.spots[id])];
      if (!this.#histories.has(id)) this.#histories.set(id, []);
      if (faces[id] || !samePoint(spot, before.spots[id])) this.#histories.get(id).push({ position, face, spot });
    }
  }
}

export const samePoint = (one, other) => one?.surface === other?.surface && one?.x === other?.x && one?.y === other?.y;

/** A mapping by users' text, for which `constructor` is a key like any other. */
const mapping = (values) => Object.assign(Object.create(null), values);

function mapped(keys, valueOf) {
  const values = mapping();
  for (const key of keys) values[key] = valueOf(key);
  return values;
}

function put(values, key, value) {
  if (value) values[key] = value;
  else delete values[key];
}

function unpacked({ surfaces = [], faces = {}, spots = {}, removed = [] }, parts, shown) {
  const ids = [...Object.keys(faces), ...Object.keys(spots), ...removed];
  const names = surfaces.map(({ name }) => name);
  return {
    surfaces,
    faces: mapped(Object.keys(faces), (id) => parts[faces[id]]),
    spots: mapping(spots),
    removed,
    before: {
      surfaces: mapped(names, (name) => shown.surfaces[name]),
      faces: mapped(ids, (id) => shown.faces[id]),
      spots: mapped(ids, (id) => shown.spots[id]),
    },
  };
}

function make({ surfaces, faces, spots }, change) {
  if (!change) return;
  for (const surface of change.surfaces) surfaces[surface.name] = surface;
  for (const id of change.removed) {
    delete faces[id];
    delete spots[id];
  }
  Object.assign(faces, change.faces);
  Object.assign(spots, change.spots);
}

function unmake(shown, change) {
  for (const kind in change?.before) {
    for (const key in change.before[kind]) put(shown[kind], key, change.before[kind][key]);
  }
}
