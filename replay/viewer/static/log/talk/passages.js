// Divides a game into the passages of its log. Each is `{ kind, first, last }`, and its kind is one of:
//   line     one event that is told in full
//   moves    a run of steps in which nobody spoke or rolled
//   dropped  a line of play that the players went back on

import { positions } from "../../core/timeline.js";

/** Longer runs of moves are split, so that each is quick to open. */
const MOST_MOVES = 200;

export const spoken = (frame) => frame.talk.filter(({ player }) => player);

/** Whether an event opens a file or a turn. */
export const isHeading = (timeline, at) => Boolean(timeline.frame(at).chapter) || (at > 1 && timeline.turnAt(at).first === at);

/** In a game that is `played` here, every order is told, so that each side sees what the other did. */
export function passagesOf(timeline, played) {
  const passages = [];
  for (const at of positions(1, timeline.last)) {
    const [kind, run] = [kindAt(timeline, at, played), passages.at(-1)];
    const room = kind === "dropped" || (kind === "moves" && at - run?.first < MOST_MOVES);
    if (room && run?.kind === kind) run.last = at;
    else passages.push({ kind, first: at, last: at });
  }
  return passages;
}

function kindAt(timeline, at, played) {
  if (timeline.isFolded(at)) return "dropped";
  const frame = timeline.frame(at);
  const news = frame.type || frame.rolls.length || frame.undone_rolls || spoken(frame).length;
  return news || (played && !frame.quiet) || isHeading(timeline, at) || timeline.notes(at).length ? "line" : "moves";
}
