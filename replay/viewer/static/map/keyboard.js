// The map by keyboard: a cursor that walks from area to area. It takes keys only while the map has the focus.

import { distance } from "./geometry.js";

const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const PAN_PIXELS = 80;

export const MAP_KEYS = "Arrows: area · Enter: pick · Tab: counters · Shift+arrows: pan · + −: zoom · Esc: leave";

/** Binds the map's keys. `cursor()` is the area that the reader is on, and `walk(area)` moves them. */
export function listenToKeys(frame, camera, areas, { cursor, walk, pick, moved }) {
  // A click gives the map no focus, so that the arrows go on stepping through the game.
  frame.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement.blur();
  });
  frame.addEventListener("focus", () => walk(cursor() ?? nearest(areas, camera.centre)));

  function action({ key, shiftKey }) {
    const heading = HEADINGS[key];
    if (heading && shiftKey) return () => moved(camera.pan(-PAN_PIXELS * heading[0], PAN_PIXELS * heading[1]));
    if (key in ZOOMS) return () => moved(camera.zoom(ZOOMS[key], cursor()?.centre));
    const here = cursor() ?? nearest(areas, camera.centre);
    if (heading) return () => walk(neighbour(areas, here, heading));
    if (key === "Enter" || key === " ") return () => pick(here);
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
const nearest = (areas, point) => cheapest(areas, (area) => distance(area.centre, point));

/** The closest area that lies that way, favouring those straight ahead. */
function neighbour(areas, here, [east, north]) {
  return cheapest([here, ...areas], ({ centre }) => {
    const [x, y] = centre.map((value, axis) => value - here.centre[axis]);
    const [ahead, aside] = [x * east + y * north, Math.abs(x * north - y * east)];
    return ahead > aside / 2 ? Math.hypot(ahead, 1.5 * aside) : Infinity;
  });
}
