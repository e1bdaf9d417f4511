// Works out from the frames what the current order or combat has done, so that the map can show it.

/** The kinds of event that clear the picture. An order can set off a whole phase, by when what it did is stale. */
const FRESH_STARTS = ["turn", "phase", "undo"];

/**
 * The change up to a position: its `arrows`; this event's `areas` and pieces (`lit`); the pieces `reduced`; and those
 * that have `fallen`, each under a name of its own, since the piece itself may now lie in a box.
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

/** The position of the order that caused an event, or of a fresh start since. */
function orderStart(timeline, position) {
  const { cause = position } = timeline.frame(position);
  let at = position;
  while (at > cause && !FRESH_STARTS.includes(timeline.frame(at).kind)) at--;
  return at;
}

function addLosses({ reduced, fallen }, timeline, areas, at) {
  const onMap = (piece) => areas.has(piece?.at) && !areas.get(piece.at).off_map;
  for (const id of timeline.frame(at).pieces) {
    const [before, after] = [at - 1, at].map((position) => timeline.scene(position).pieces?.[id]);
    if (onMap(before) && !onMap(after)) {
      fallen.set(`fallen ${id}`, { ...before, id });
      reduced.delete(id);
    } else if (onMap(after) && after.look.weakened) reduced.add(id);
  }
}
