// What the order or combat in hand has done up to a position, read from the frames, whatever the route there.

import { WEAKENED } from "../counter.js";

/** An order can set off a whole phase of bookkeeping, and what it did is stale by then. */
const FRESH_STARTS = ["turn", "phase", "undo"];
/** Orders of these kinds, and advances, only answer what a combat asks, so they add to its picture. */
const ANSWERS = ["roll", "combat", "loss", "retreat", "fatigue"];

/**
 * Its `arrows`; the `areas` and the pieces (`lit`) of this event; the pieces `reduced`; and those that have `fallen`,
 * each under a name of its own, since the piece itself may now lie in a box.
 */
export function changeAt(timeline, areas, position) {
  const frame = timeline.frame(position);
  const change = { areas: frame.areas, lit: new Set(frame.pieces), arrows: [], reduced: new Set(), fallen: new Map() };
  for (let at = orderStart(timeline, position); at <= position; at++) {
    change.arrows.push(...timeline.frame(at).arrows);
    if (timeline.frame(at).kind === "loss") addLosses(change, timeline, areas, at);
  }
  change.arrows = [...new Map(change.arrows.map((arrow) => [`${arrow.kind} ${arrow.path}`, arrow])).values()];
  return change;
}

function orderStart(timeline, position) {
  const answers = ({ kind, arrows }) => ANSWERS.includes(kind) || arrows.some((arrow) => arrow.kind === "advance");
  const starts = (frame) => FRESH_STARTS.includes(frame.kind) || (frame.order && !answers(frame));
  let at = position;
  while (at > 1 && !starts(timeline.frame(at))) at--;
  return at;
}

function addLosses({ reduced, fallen }, timeline, areas, at) {
  const onMap = (piece) => areas.has(piece?.at) && !areas.get(piece.at).off_map;
  for (const id of timeline.frame(at).pieces) {
    const [before, after] = [at - 1, at].map((position) => timeline.scene(position).pieces?.[id]);
    if (onMap(before) && !onMap(after)) {
      fallen.set(`fallen ${id}`, { ...before, id });
      reduced.delete(id);
    } else if (onMap(after) && after.marks.some((mark) => WEAKENED.includes(mark))) reduced.add(id);
  }
}
