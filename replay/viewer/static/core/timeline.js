// A game's frames and the scene at every position. Positions count from 1.
// A page opens with only the frames around its position, and is then given the whole game.

import { capitalised } from "./dom.js";
import { looksPatch } from "../map/looks.js";
import { Tabletop } from "./tabletop.js";

export const SET_UP = 2;

export const positions = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

const OF_THE_REPORT = new Set(["title", "introduction", "conclusion", "paragraph", "plan", "postmortem", "signature", "date"]);

/** Whether a remark belongs to a position, and not to the report as a whole. */
export const isPlaced = ({ kind }) => !OF_THE_REPORT.has(kind);

/** The pieces that a frame names, as they are in its list of those `changed` on the surfaces: see `Tabletop.add`. */
export function namedPieces({ pieces, changed }) {
  const byId = new Map(pieces.length ? changed.map((piece) => [piece.id, piece]) : []);
  return pieces.flatMap((id) => byId.get(id) ?? []);
}

const BLANK = { text: "", pieces: [], areas: [], arrows: [], talk: [], rolls: [], changed: [] };

export class Timeline {
  /** The position before the first frame that is here. */
  #after;
  #frames;
  #scenes;
  #tabletop;
  #anchors;
  #notes = new Map();
  #dropped = new Set();
  /** The turns that the game itself gives. */
  #played;
  /** The game's last position. */
  last;
  hasSheets = false;
  /** Whether the pieces lie on surfaces, and not in areas. */
  hasTabletop;
  /** Each is `{ name, label, first, last, phases }`, and each of its phases `{ name, first, last }`. */
  turns;
  /** The files that an imported game came in, each `{ name, first, last }`. What precedes the first has no name. */
  chapters;
  /** The current remarks. It is the same array until they change. */
  commentary = [];
  /** Disputes, proposals, the pause and the umpire, as of the last frame. */
  business;
  /** Whether the reader has asked to see the lines that were taken back. */
  unfolded = false;

  constructor(replay) {
    this.replace(replay);
  }

  /** Add a replay document's frames, skipping those that are already here. Says whether it held anything new. */
  extend({ after, frames, parts, commentary, players, business, dropped }) {
    const fresh = frames.slice(this.#reached - after);
    // A remark made before anything has happened is shown at the first position.
    const named = ({ name, author }) => name || (Object.hasOwn(players ?? {}, author) ? players[author] : "");
    const remarks = commentary.map((remark) => ({ ...remark, name: named(remark), at: Math.max(remark.at, 1) }));
    const annotated = JSON.stringify(remarks) !== JSON.stringify(this.commentary);
    for (const frame of fresh) this.#add(frame, parts);
    this.last = Math.max(this.last, this.#reached);
    if (fresh.length) this.business = business;
    if (dropped) this.#dropped = new Set(dropped.flatMap(([first, last]) => positions(first, last)));
    if (annotated) {
      this.commentary = remarks;
      this.#notes = Map.groupBy(remarks.filter(isPlaced), (remark) => remark.at);
    }
    if (!annotated && !fresh.length) return false;
    this.turns = this.#turnsAsShown();
    return true;
  }

  /** Replace all the frames by those of an opening document and of any that follow it. */
  replace(opening, ...later) {
    [this.#after, this.last, this.hasTabletop] = [opening.after, opening.last, opening.has.surfaces];
    [this.#frames, this.#scenes, this.#anchors, this.#played, this.chapters] = [[], [{}], new Map(), [], []];
    this.#tabletop = new Tabletop(opening.after);
    for (const replay of [opening, ...later]) this.extend(replay);
  }

  /** Whether every frame is here. */
  get whole() {
    return this.#after === 0 && this.#reached === this.last;
  }

  /** Whether a position can be shown yet. The first frame of a range cannot, since it holds the whole scene. */
  holds(position) {
    return position > (this.#after && this.#after + 1) && position <= this.#reached;
  }

  get #reached() {
    return this.#after + this.#frames.length;
  }

  /** Whether the game has a result. */
  get ended() {
    return Boolean(this.scene(this.last).result);
  }

  /** A frame that has not arrived yet is blank. */
  frame(position) {
    return this.#frames[position - this.#after - 1] ?? (this.whole ? undefined : BLANK);
  }

  /** The scene at a position, or the nearest that has arrived. Its `tabletop` is good only until another is read. */
  scene(position) {
    const at = Math.min(Math.max(position, this.#after && this.#after + 1), this.#reached);
    const scene = this.#scenes[at - this.#after];
    if (!this.hasTabletop) return scene;
    return Object.defineProperty({ ...scene }, "tabletop", { get: () => this.#tabletop.at(at) });
  }

  /** Each `{ position, face, spot }` at which a piece on a surface moved or changed. With no `spot` it was removed. */
  history(id) {
    return this.#tabletop.history(id).filter(({ position }) => !this.isDropped(position) && !this.frame(position).to);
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
    for (let at = from + direction; this.holds(at); at += direction) {
      if (!this.isFolded(at) && wanted(at)) return at;
    }
    return undefined;
  }

  /** The ids of all the areas in which a piece ever stands. */
  theatre() {
    const changes = this.#frames.flatMap((frame) => Object.values(frame.patch?.pieces ?? {}));
    return new Set(changes.flatMap((change) => change?.at ?? []));
  }

  /** A pair of an id and a piece for each look that a piece in an area ever has. */
  everyLook() {
    const changed = (frame) => Object.keys(frame.looks.pieces ?? {});
    return this.#frames.flatMap((frame, index) => changed(frame).map((id) => [id, this.#scenes[index + 1].pieces[id]]));
  }

  /** Whether any position's frame is `wanted`. */
  some(wanted) {
    return this.#frames.some(wanted);
  }

  #add({ ruling, looks, change, ...fields }, parts) {
    const frame = { ...BLANK, ...fields, ruling: ruling && unpacked(ruling, parts), looks: looksPatch(looks, parts) };
    const position = this.#after + this.#frames.push(frame);
    const scene = patched(patched(this.#scenes.at(-1), frame.patch ?? {}), frame.looks);
    if (this.hasTabletop) frame.changed = this.#tabletop.add(change, parts);
    this.#scenes.push(scene);
    this.hasSheets ||= Boolean(scene.sheets);
    if (frame.anchor) this.#anchors.set(frame.anchor, [...(this.#anchors.get(frame.anchor) ?? []), position]);
    // Before the set-up there is no turn, whatever the blank state says.
    const [turn, phase] = position < SET_UP ? ["", ""] : [scene.turn, scene.phase];
    const run = extendRun(this.#played, turn, position);
    run.label ??= turn && capitalised(scene.turn_label);
    extendRun((run.phases ??= []), phase, position);
    if (frame.chapter || !this.chapters.length) this.chapters.push({ name: frame.chapter ?? "", first: position });
    this.chapters.at(-1).last = position;
  }

  /** The game's own turns, or with none its chapters until the first mark, and the turns that annotators marked. */
  #turnsAsShown() {
    const tracked = this.#played.some(({ name }) => name) || this.chapters.every(({ name }) => !name);
    const marks = this.commentary.filter(({ kind, at }) => kind === "turn" && at <= this.#reached);
    if (tracked && !marks.length) return this.#played;
    const marked = marks.map(({ at, data }) => ({ name: data.label, first: at }));
    const unmarked = (turn) => marked.every(({ first }) => turn.first < first);
    const own = tracked ? this.#played : this.chapters.filter(unmarked);
    const starts = [...new Map([...own, ...marked].map((turn) => [turn.first, turn])).values()];
    return starts
      .sort((one, other) => one.first - other.first)
      .map(({ name, label = name, first }, index) => {
        const last = (starts[index + 1]?.first ?? this.#reached + 1) - 1;
        return { name, label, first, last, phases: phasesWithin(this.#played, first, last) };
      });
  }
}

function phasesWithin(turns, first, last) {
  return turns
    .flatMap(({ phases }) => phases)
    .filter((phase) => phase.first <= last && phase.last >= first)
    .map((phase) => ({ ...phase, first: Math.max(phase.first, first), last: Math.min(phase.last, last) }));
}

function unpacked(ruling, parts) {
  const [inputs, modifiers, readings, sources] = ["inputs", "modifiers", "readings", "sources"].map((name) =>
    (ruling[name] ?? []).map((number) => parts[number]),
  );
  return { values: {}, ...ruling, inputs, modifiers, readings: new Map(readings), sources: new Map(sources) };
}

/** Apply a JSON merge patch. What it does not touch is shared, so scenes are cheap to keep and to compare. */
function patched(before, patch) {
  if (before && !Object.keys(patch).length) return before;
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
