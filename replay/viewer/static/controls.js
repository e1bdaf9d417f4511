// The buttons, keys and slider that move through a game.

import { byId, element, fill } from "./dom.js";

const STEPS = [
  { id: "first", keys: ["Home"], to: () => 1 },
  { id: "turn-back", keys: ["ArrowUp", "Shift+ArrowLeft"], to: (at, timeline) => timeline.turnBefore(at) },
  { id: "back", keys: ["ArrowLeft"], to: (at) => Math.max(at - 1, 1) },
  { id: "forward", keys: ["ArrowRight"], to: (at, timeline) => Math.min(at + 1, timeline.last) },
  { id: "turn-forward", keys: ["ArrowDown", "Shift+ArrowRight"], to: (at, timeline) => timeline.turnAfter(at) },
  { id: "last", keys: ["End"], to: (at, timeline) => timeline.last },
];

export function createControls(timeline, go) {
  const slider = byId("slider");
  let position;

  slider.max = timeline.last;
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  fill(byId("turn-ticks"), timeline.turns.slice(2).map(tick));
  for (const step of STEPS) byId(step.id).addEventListener("click", () => go(step.to(position, timeline)));
  document.addEventListener("keydown", (event) => {
    const step = STEPS.find(({ keys }) => keys.includes((event.shiftKey ? "Shift+" : "") + event.key));
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(step.to(position, timeline));
  });

  function tick(turn) {
    const mark = element("i");
    mark.style.left = `${(100 * (turn.first - 1)) / (timeline.last - 1)}%`;
    return mark;
  }

  return (at) => {
    position = slider.value = at;
    byId("position").textContent = `${at} / ${timeline.last}`;
    // Not `disabled`: a button would lose the keyboard's focus on reaching the end.
    for (const step of STEPS) byId(step.id).ariaDisabled = String(step.to(at, timeline) === at);
  };
}
