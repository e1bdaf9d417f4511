// Players who are known by name and not by seat. Each has a colour, so that talk is easy to follow.

import { element } from "../core/dom.js";

const COLOURS = ["#1c5a96", "#9c2f25", "#2c6b2f", "#7a3f9a", "#8a5200", "#00696b"];

/** Each player's side, by name. */
export const playersOf = (timeline) => timeline.scene(timeline.last).sides;

export function playerView({ timeline }, name) {
  const view = element("b", { className: "player" }, name);
  const index = Object.keys(playersOf(timeline)).indexOf(name);
  if (index >= 0) view.style.setProperty("--player", COLOURS[index % COLOURS.length]);
  return view;
}
