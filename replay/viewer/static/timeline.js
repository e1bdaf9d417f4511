// A game's frames and the scene at every position. Positions count from 1.

export const SET_UP = 2;

export class Timeline {
  #frames = [];
  #scenes = [{}];
  #notes = new Map();
  /** Each is `{ name, first, last, phases }`, and each of its phases `{ name, first, last }`. */
  turns = [];

  constructor({ frames, parts, commentary }) {
    for (const frame of frames) this.#add({ ...frame, ruling: frame.ruling && unpacked(frame.ruling, parts) });
    for (const note of commentary) this.#notes.set(note.at, [...this.notes(note.at), note]);
  }

  get last() {
    return this.#frames.length;
  }

  frame(position) {
    return this.#frames[position - 1];
  }

  scene(position) {
    return this.#scenes[position];
  }

  notes(position) {
    return this.#notes.get(position) ?? [];
  }

  turnAt(position) {
    return this.turns.find((turn) => position <= turn.last);
  }

  /** The start of this turn, or of the one before if `position` is already there. */
  turnBefore(position) {
    return this.turns.findLast((turn) => turn.first < position)?.first ?? 1;
  }

  turnAfter(position) {
    return this.turns.find((turn) => turn.first > position)?.first ?? this.last;
  }

  /** The ids of all the areas in which a piece ever stands. */
  theatre() {
    return new Set(this.#ever("at"));
  }

  /** All the marks that a piece ever bears. */
  marks() {
    return new Set(this.#ever("marks"));
  }

  #ever(field) {
    const changes = this.#frames.flatMap((frame) => Object.values(frame.patch?.pieces ?? {}));
    return changes.flatMap((change) => change?.[field] ?? []);
  }

  #add(frame) {
    const position = this.#frames.push({ pieces: [], areas: [], arrows: [], ...frame });
    const scene = patched(this.#scenes.at(-1), frame.patch ?? {});
    this.#scenes.push(scene);
    // Before the set-up there is no turn, whatever the blank state says.
    const [turn, phase] = position < SET_UP ? ["", ""] : [scene.turn, scene.phase];
    stretch((stretch(this.turns, turn, position).phases ??= []), phase, position);
  }
}

function unpacked(ruling, parts) {
  const [inputs, modifiers, readings, sources] = ["inputs", "modifiers", "readings", "sources"].map((name) =>
    (ruling[name] ?? []).map((number) => parts[number]),
  );
  return { values: {}, ...ruling, inputs, modifiers, readings: new Map(readings), sources: new Map(sources) };
}

// A JSON merge patch. What it does not touch is shared, so scenes are cheap to keep and to compare.
function patched(before, patch) {
  const after = { ...before };
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete after[name];
    else after[name] = typeof value === "object" && !Array.isArray(value) ? patched(after[name], value) : value;
  }
  return after;
}

function stretch(runs, name, position) {
  if (!runs.length || runs.at(-1).name !== name) runs.push({ name, first: position });
  return Object.assign(runs.at(-1), { last: position });
}
