// The game in words, by turn and phase. A turn's lines are made when it is first opened.

import { byId, capitalised, element, fill } from "./dom.js";
import { noteView } from "./event.js";

export function createLog(timeline, go) {
  const log = byId("log");
  const lines = new Map();
  const sections = new Map(timeline.turns.map((turn) => [turn, section(turn)]));
  let current, currentSection;

  fill(log, [...sections.values()]);
  log.addEventListener("click", ({ target }) => {
    const position = target.closest("[data-at]")?.dataset.at;
    if (position) go(Number(position));
  });
  byId("bookkeeping").addEventListener("change", ({ target }) => {
    log.classList.toggle("whole", target.checked);
    reveal();
  });

  function section(turn) {
    const details = element("details", {}, element("summary", {}, turn.name ? `Turn ${turn.name}` : "Before play"));
    details.addEventListener("toggle", () => write(turn));
    return details;
  }

  function write(turn) {
    if (!lines.has(turn.first)) sections.get(turn).append(...turn.phases.map(phaseView));
  }

  function phaseView({ name, first, last }) {
    const positions = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    // The event that opens a phase serves as its heading.
    const opened = timeline.frame(first).kind === "phase";
    const heading = opened ? line(positions.shift(), capitalised(name)) : capitalised(name);
    const quiet = positions.every(isQuiet) && !timeline.notes(first).length;
    return element(
      "section",
      { className: quiet ? "quiet" : "" },
      name && element("h3", {}, heading),
      positions.map((position) => line(position, timeline.frame(position).text)),
    );
  }

  function isQuiet(position) {
    return Boolean(timeline.frame(position).quiet) && !timeline.notes(position).length;
  }

  function line(position, text) {
    const button = element(
      "button",
      { className: "line", tabIndex: -1 },
      element("span", { className: "number" }, position),
      element("span", {}, text, timeline.notes(position).map(noteView)),
    );
    const { kind } = timeline.frame(position);
    button.classList.toggle("quiet", kind !== "phase" && isQuiet(position));
    Object.assign(button.dataset, { at: position, kind });
    lines.set(position, button);
    return button;
  }

  // Not `scrollIntoView`, which on a phone would drag the whole page away from the map.
  function reveal() {
    const [box, line] = [log.getBoundingClientRect(), current.getBoundingClientRect()];
    const margin = box.height / 5;
    log.scrollTop += Math.min(line.top - box.top - margin, Math.max(line.bottom - box.bottom + margin, 0));
  }

  return (position) => {
    const turn = timeline.turnAt(position);
    write(turn);
    if (currentSection) currentSection.open = false;
    currentSection = sections.get(turn);
    currentSection.open = true;
    current?.removeAttribute("aria-current");
    current = lines.get(position);
    current.setAttribute("aria-current", "step");
    requestAnimationFrame(reveal);
  };
}
