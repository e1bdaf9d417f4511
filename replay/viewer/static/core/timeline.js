// A game's frames and the scene at every position. Positions count from 1.

import { looksPatch } from "../map/looks.js";

export const SET_UP = 2;

export const positions = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

const OF_THE_REPORT = new Set(["title", "introduction", "conclusion", "paragraph"]);

/** Whether a remark belongs to a position, and not to the report as a whole. */
export const isPlaced = ({ kind }) => !OF_THE_REPORT.has(kind);

export class Timeline {
  #frames = [];
  #scenes = [{}];
  #notes = new Map();
  #dropped = new Set();
  #anchors = new Map();
  hasSheets = false;
  /** Each is `{ name, first, last, phases }`, and each of its phases `{ name, first, last }`. */
  turns = [];
  /** The current remarks. It is the same array until they change. */
  commentary = [];
  /** Disputes, proposals, the pause and the umpire, as of the last frame. */
  business;
  /** Whether the reader has asked to see the lines that were taken back. */
  unfolded = false;

  constructor(replay) {
    this.extend(replay);
  }

  /** Add a replay document's frames, skipping those that are already here. Says whether it held anything new. */
  extend({ after, frames, parts, commentary, business, dropped }) {
    const fresh = frames.slice(this.last - after);
    // A remark made before anything has happened is shown at the first position.
    const remarks = commentary.map((remark) => ({ ...remark, at: Math.max(remark.at, 1) }));
    const annotated = JSON.stringify(remarks) !== JSON.stringify(this.commentary);
    for (const { ruling, looks, ...frame } of fresh) {
      this.#add({ ...frame, ruling: ruling && unpacked(ruling, parts), looks: looksPatch(looks, parts) });
    }
    if (fresh.length) this.business = business;
    if (dropped) this.#dropped = new Set(dropped.flatMap(([first, last]) => positions(first, last)));
    if (annotated) {
      this.commentary = remarks;
      this.#notes = Map.groupBy(remarks.filter(isPlaced), (remark) => remark.at);
    }
    return annotated || fresh.length > 0;
  }

  /** Replace all the frames, as when the game's end has revealed the secrets in earlier ones. */
  replace(replay) {
    [this.#frames, this.#scenes, this.#anchors, this.turns] = [[], [{}], new Map(), []];
    return this.extend(replay);
  }

  /** Whether the game has a result. */
  get ended() {
    return Boolean(this.scene(this.last).result);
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

  /** The position of the event with this `anchor`, as seen from `position`. After a rewind, an anchor can be reused. */
  anchored(anchor, position) {
    const named = (this.#anchors.get(anchor) ?? []).filter((at) => at <= position);
    return named.findLast((at) => this.isDropped(position) || !this.isDropped(at)) ?? named.at(-1);
  }

  /** The last position of the set-up, which may take many events. */
  get setUp() {
    const played = this.#frames.findIndex(({ order, type }, index) => index >= SET_UP && (order || type));
    return played < 0 ? this.last : played;
  }

  turnAt(position) {
    return this.turns.find((turn) => position <= turn.last);
  }

  phaseAt(position) {
    return this.turnAt(position).phases.find((phase) => position <= phase.last);
  }

  /** Whether the event is bookkeeping on which nobody has remarked. */
  isQuiet(position) {
    return Boolean(this.frame(position).quiet) && !this.notes(position).length;
  }

  /** Whether a player chose this: an order, but neither a throw nor the only thing that they could do. */
  isChoice(position) {
    const { order, kind, forced } = this.frame(position);
    return Boolean(order) && kind !== "roll" && !forced;
  }

  /** Whether the event is part of a dispute, a proposal or a verdict. */
  isBusiness(position) {
    return ["dispute", "verdict"].includes(this.frame(position).kind);
  }

  get openProposals() {
    return this.business.proposals.filter((proposal) => proposal.open);
  }

  get droppedCount() {
    return this.#dropped.size;
  }

  /** Whether a rewind or an undo has taken this event back. */
  isDropped(position) {
    return this.#dropped.has(position);
  }

  /** Whether the log and the stepping skip this dropped event. A verdict is always shown, even one that was reversed. */
  isFolded(position) {
    return !this.unfolded && this.isDropped(position) && !this.isBusiness(position);
  }

  /** The nearest position before (`direction` −1) or after (+1) `from` that is `wanted` and not folded, if any. */
  seek(from, direction, wanted) {
    for (let at = from + direction; at >= 1 && at <= this.last; at += direction) {
      if (!this.isFolded(at) && wanted(at)) return at;
    }
    return undefined;
  }

  /** The ids of all the areas in which a piece ever stands. */
  theatre() {
    const changes = this.#frames.flatMap((frame) => Object.values(frame.patch?.pieces ?? {}));
    return new Set(changes.flatMap((change) => change?.at ?? []));
  }

  /** Each mark that a piece ever bears, with its sign for the legend. */
  marks() {
    const pieces = this.#frames.flatMap(({ looks }) => Object.values(looks.pieces ?? {}));
    return new Map(pieces.flatMap(({ look }) => look.signs));
  }

  /** Whether any position's frame is `wanted`. */
  some(wanted) {
    return this.#frames.some(wanted);
  }

  #add(frame) {
    const position = this.#frames.push({ pieces: [], areas: [], arrows: [], ...frame });
    const scene = patched(patched(this.#scenes.at(-1), frame.patch ?? {}), frame.looks);
    this.#scenes.push(scene);
    this.hasSheets ||= Boolean(scene.sheets);
    if (frame.anchor) this.#anchors.set(frame.anchor, [...(this.#anchors.get(frame.anchor) ?? []), position]);
    // Before the set-up there is no turn, whatever the blank state says.
    const [turn, phase] = position < SET_UP ? ["", ""] : [scene.turn, scene.phase];
    extendRun((extendRun(this.turns, turn, position).phases ??= []), phase, position);
  }
}

function unpacked(ruling, parts) {
  const [inputs, modifiers, readings, sources] = ["inputs", "modifiers", "readings", "sources"].map((name) =>
    (ruling[name] ?? []).map((number) => parts[number]),
  );
  return { values: {}, ...ruling, inputs, modifiers, readings: new Map(readings), sources: new Map(sources) };
}

/** Apply a JSON merge patch. What it does not touch is shared, so scenes are cheap to keep and to compare. */
function patched(before, patch) {
  const after = { ...before };
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete after[name];
    else after[name] = typeof value === "object" && !Array.isArray(value) ? patched(after[name], value) : value;
  }
  return after;
}

/** Add `position` to the last run if that has this `name`, or else begin a new run. Returns the run. */
function extendRun(runs, name, position) {
  if (!runs.length || runs.at(-1).name !== name) runs.push({ name, first: position });
  return Object.assign(runs.at(-1), { last: position });
}
