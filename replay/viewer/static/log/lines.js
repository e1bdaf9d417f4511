// What both kinds of log share: a line for an event, and moving from line to line.

import { byId, element } from "../core/dom.js";
import { listKeys } from "../controls/keys.js";
import { briefView } from "../notes/remarks.js";

const MOVES = { ArrowUp: -1, ArrowDown: 1 };

export function lineView(timeline, position, words) {
  const line = element(
    "button",
    { className: timeline.isQuiet(position) ? "line quiet" : "line", tabIndex: -1 },
    element("span", { className: "number" }, position),
    element("span", {}, words, timeline.notes(position).map(briefView)),
  );
  line.classList.toggle("dropped", timeline.isDropped(position));
  Object.assign(line.dataset, { at: position, kind: timeline.frame(position).kind });
  return line;
}

/** Make the line of `position` the current one, if it is drawn, and give it the focus if the log is `focused`. */
export function markCurrent(log, position, focused) {
  for (const line of log.querySelectorAll("[aria-current]")) Object.assign(line, { ariaCurrent: null, tabIndex: -1 });
  const line = log.querySelector(`[data-at="${position}"]`);
  if (line) Object.assign(line, { ariaCurrent: "step", tabIndex: 0 });
  if (focused) line?.focus({ preventScroll: true });
  return line;
}

/** Scroll only the log. On a phone, `scrollIntoView` would drag the whole page away from the map. */
export function scrollToLine(log, view) {
  const [box, line] = [log.getBoundingClientRect(), view.getBoundingClientRect()];
  const margin = box.height / 5;
  log.scrollTop += Math.min(line.top - box.top - margin, Math.max(line.bottom - box.bottom + margin, 0));
}

/** Go to a line that is clicked. `neighbour` gives the position of the line above (−1) or below (+1), if any. */
export function listenToLines(page, neighbour) {
  byId("log").addEventListener("click", ({ target }) => {
    const position = target.closest("[data-at]")?.dataset.at;
    if (position) page.go(Number(position));
  });
  byId("log").addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    page.move(() => neighbour(MOVES[event.key]));
  });
  listKeys("In the log, the line above or below", ["↑", "↓"]);
}

/** The tick box that shows dropped events. Its change must redraw the log. */
export function unfolder(timeline) {
  const box = element("input", { type: "checkbox", onchange: () => (timeline.unfolded = box.checked) });
  return byId("filters").appendChild(element("label", { id: "unfold" }, box, "Show what was taken back"));
}
