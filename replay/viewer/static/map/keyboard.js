// The map by keyboard: a cursor that walks from area to area. It takes keys only while the map has the focus.

import { byId, element } from "../core/dom.js";
import { distance } from "./geometry.js";

export const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const PAN_PIXELS = 80;

const MAP_KEYS = "Arrows: area · Enter: pick · Tab: counters · Shift+arrows: pan · + −: zoom · Esc: leave";

/**
 * Binds the map's keys. `stops()` gives the areas or stacks that the cursor can be on, each with a `centre`.
 * `cursor()` is the one that the reader is on, and `walk(stop)` moves them.
 */
export function listenToKeys(frame, camera, { stops, cursor, walk, pick, moved, leave }) {
  Object.assign(frame, { tabIndex: 0, role: "application", ariaLabel: `Map. ${MAP_KEYS}` });
  const card = Object.assign(byId("inspector"), { ariaLive: "polite" });
  // The card comes next after the map, so that Tab leads from an area to its counters.
  frame.after(element("p", { id: "map-keys", ariaHidden: "true" }, MAP_KEYS), card);
  for (const part of [frame, card]) part.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  const current = () => cursor() ?? nearest(stops(), camera.centre);

  // A click gives the map no focus, so that the arrows go on stepping through the game.
  frame.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement.blur();
  });
  frame.addEventListener("focus", () => walk(current()));

  function action({ key, shiftKey }) {
    const heading = HEADINGS[key];
    if (heading && shiftKey) return () => moved(camera.pan(-PAN_PIXELS * heading[0], PAN_PIXELS * heading[1]));
    if (key in ZOOMS) return () => moved(camera.zoom(ZOOMS[key], cursor()?.centre));
    if (heading) return () => walk(neighbour(stops(), current(), heading));
    if (key === "Enter" || key === " ") return () => pick(current(), shiftKey);
  }

  frame.addEventListener("keydown", (event) => {
    const act = !(event.ctrlKey || event.metaKey || event.altKey) && action(event);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  });
}

const cheapest = (areas, cost) => areas.reduce((best, area) => (cost(area) < cost(best) ? area : best));
const nearest = (areas, centre) =>
  areas.length ? cheapest(areas, (area) => distance(area.centre, centre)) : { centre };

/** The closest area that lies that way, favouring those straight ahead. */
export function neighbour(areas, here, [east, north]) {
  return cheapest([here, ...areas], ({ centre }) => {
    const [x, y] = centre.map((value, axis) => value - here.centre[axis]);
    const [ahead, aside] = [x * east + y * north, Math.abs(x * north - y * east)];
    return ahead > aside / 2 ? Math.hypot(ahead, 1.5 * aside) : Infinity;
  });
}
