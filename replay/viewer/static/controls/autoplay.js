// Playing the game through by itself. `page.emit("autoplay")` starts it, and any other step stops it.

import { byId, element, fill } from "../core/dom.js";
import { bindKeys } from "./keys.js";

const EVENT_MS = 1200;
const SPEEDS = [0.5, 1, 2, 4, 8, 16];

export function createAutoplay(page) {
  const { timeline } = page;
  const [button, speed] = [byId("autoplay"), byId("speed")];
  let timer = null;
  let reached;

  function play() {
    if (page.position === timeline.last) return pause();
    clearTimeout(timer);
    timer = setTimeout(step, EVENT_MS / speed.value);
    show();
  }

  function pause() {
    clearTimeout(timer);
    timer = reached = null;
    show();
  }

  function step() {
    reached = timeline.seek(page.position, 1, (at) => !timeline.isQuiet(at)) ?? timeline.last;
    page.go(reached);
  }

  function toggle() {
    if (timer) pause();
    else if (page.position < timeline.last) step();
  }

  function show() {
    button.ariaLabel = timer ? "Pause" : "Play";
    button.ariaDisabled = String(page.position === timeline.last);
  }

  function changeSpeed(by) {
    speed.value = SPEEDS[speed.selectedIndex + by] ?? speed.value;
  }

  fill(
    speed,
    SPEEDS.map((value) => element("option", { value, selected: value === 1 }, `${value}×`)),
  );
  button.addEventListener("click", toggle);
  bindKeys("Play or pause", { Space: toggle, K: toggle });
  bindKeys("Slower or faster", { "<": () => changeSpeed(-1), ">": () => changeSpeed(1) });
  page.on("autoplay", play);
  page.on("position", (position) => (position === reached ? play() : pause()));
  page.on("grown", show);
}
