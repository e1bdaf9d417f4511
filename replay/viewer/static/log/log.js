// The Log tab: the events' captions by turn, side and phase. A turn's lines are made when it is first opened.

import { byId, capitalised, element, fill } from "../core/dom.js";
import { explained } from "../event/codes.js";
import { Filters } from "./filters.js";
import { lineView, listenToLines, markCurrent, scrollToLine, unfolder } from "./lines.js";
import { seatView } from "../status/status.js";
import { positions } from "../core/timeline.js";

export function createLog(page) {
  const { timeline } = page;
  const log = byId("log");
  const filters = new Filters(page, () => {
    draw();
    follow();
  });
  let sections = new Map();
  let current, currentTurn;
  const unfold = unfolder(timeline);

  function draw(opened = () => false) {
    const { active, wanted } = filters;
    unfold.hidden = !timeline.droppedCount;
    sections = new Map(timeline.turns.map((turn) => [turn, turnView(turn)]));
    for (const [turn, section] of sections) {
      const events = positions(turn.first, turn.last).filter((at) => !timeline.isFolded(at));
      const empty = active ? !events.some(wanted) : !events.length;
      section.classList.toggle("folded", empty);
      if (opened(turn) || (active && !empty)) open(turn);
    }
    fill(log, [...sections.values()]);
  }

  function turnView(turn) {
    const title = turn.label || "Before play";
    const summary = element("summary", {}, title, rewindLabel(timeline, turn));
    return element("details", { ontoggle: ({ target }) => target.open && open(turn) }, summary);
  }

  function open(turn) {
    const section = sections.get(turn);
    if (section.children.length === 1) section.append(...sideViews(page, turn, filters));
    section.open = true;
  }

  function follow() {
    const focused = log.contains(document.activeElement);
    const turn = timeline.turnAt(page.position);
    if (currentTurn && currentTurn !== turn && !filters.active) sections.get(currentTurn).open = false;
    open((currentTurn = turn));
    current = markCurrent(log, page.position, focused);
    requestAnimationFrame(reveal);
  }

  const reveal = () => scrollToLine(log, current);

  /** Redraw with the new events, keeping the open turns, the scroll position and the focus. */
  function grow() {
    const [before, { scrollTop }, focused] = [sections, log, log.contains(document.activeElement)];
    const opened = new Set([...before].filter(([, section]) => section.open).map(([{ first }]) => first));
    currentTurn = timeline.turnAt(page.position);
    filters.offer();
    draw((turn) => opened.has(turn.first) || turn === currentTurn);
    current = markCurrent(log, page.position, focused);
    log.scrollTop = scrollTop;
  }

  draw();
  page.on("position", follow);
  page.on("grown", grow);
  // The log's height changes with the ruling above it, and when its tab is opened.
  new ResizeObserver(() => current && reveal()).observe(log);
  listenToLines(page, (direction) => timeline.seek(page.position, direction, filters.wanted));
}

function rewindLabel(timeline, { first }) {
  if (timeline.isDropped(first)) return " · taken back";
  return timeline.frame(first).to ? " · resumed" : "";
}

/** A turn's phases, with each run of one side's phases under that side's name. */
function sideViews(page, turn, filters) {
  const { timeline, board } = page;
  const runs = [];
  for (const phase of turn.phases) {
    const { phase_seat: phaseSeat, phase_label: label = "" } = phase.name ? timeline.scene(phase.first) : {};
    const side = board.sides.find(({ seat }) => seat === phaseSeat);
    if (!runs.length || runs.at(-1).side !== side) runs.push({ side, phases: [] });
    runs.at(-1).phases.push(phaseView(page, { ...phase, name: capitalised(label) }, filters));
  }
  return runs.map(({ side, phases }) => {
    const heading = side && element("h3", {}, seatView(side), " ", side.name);
    const view = element("div", { className: "side" }, heading, phases);
    if (side) view.style.setProperty("--side", side.colour);
    view.classList.toggle("folded", phases.every(isFolded));
    return view;
  });
}

function phaseView(page, { name, first, last }, { active, wanted }) {
  const { timeline } = page;
  const events = positions(first, last);
  const shown = (at) => wanted(at) && !timeline.isFolded(at);
  const empty = !events.some(shown);
  const gone = empty && (active || timeline.isFolded(first));
  const title = [name, empty && !active && last < timeline.last && element("i", {}, " · nothing happens")];
  // The event that opens a phase serves as its heading.
  const heading = name && timeline.frame(first).kind === "phase" ? lineView(timeline, events.shift(), title) : title;
  const lines = events.map((at) => {
    const line = lineView(timeline, at, explained(page, timeline.frame(at).text));
    line.classList.toggle("folded", !shown(at));
    return line;
  });
  return element("section", { className: gone ? "folded" : "" }, name && element("h4", {}, heading), lines);
}

function isFolded(view) {
  return view.classList.contains("folded");
}
