// A game's own areas and pieces on its owner's map. They are drawn in the figure of surface/map.js, which asks for them.

import { figures } from "../map/figure.js";
import { contains, roomIn } from "../map/geometry.js";
import { inspect } from "../map/inspector.js";
import { namedAt } from "../map/names/labels.js";
import { counterAt } from "../map/stacks.js";
import { byId } from "../core/dom.js";
import { plottedCorners, unplotted } from "../surface/boxes.js";

/** A board of more areas than this is a fine grid. */
export const FINE_GRID = 200;

export class OwnAreas {
  #page;
  #board;
  #areas;
  #figure;
  /** The last figure, which says where its counters and names lay. */
  #drawn = { counters: [], names: [] };
  /** The area whose card is held open. */
  #held;

  constructor(page) {
    [this.#page, this.#board] = [page, withRoom(page.board)];
    this.#areas = new Map(this.#board.areas.map((area) => [area.id, area]));
    this.#figure = figures(page, this.#board, this.#areas);
    /** The name of the surface that the areas lie on, and the corners of the view that holds both. */
    this.surface = page.board.scan.name;
    this.corners = cornersOf(page.board);
  }

  /** A surface's figure, with the areas and pieces under its marks. */
  under({ data, layout }, camera) {
    const own = (this.#drawn = this.#figure(camera));
    if (this.#held) this.#inspect(this.#held);
    return { data: [...own.data, ...data], layout: { ...own.layout, shapes: [...own.layout.shapes, ...layout.shapes] } };
  }

  point(place) {
    const { area, counter } = place ? this.at(place) : {};
    Object.assign(byId("map").dataset, { area: area?.id ?? "", piece: counter?.id ?? "" });
    if (this.#held || counter) this.#inspect(this.#held ?? area);
  }

  /** Pick the area at one of the camera's points, and say whether there is one. A click on a pile opens it. */
  pick(place) {
    const { area, counter } = this.at(place);
    this.#hold(counter?.pile && area);
    if (area) this.#page.emit("pick", { piece: counter?.pile ? undefined : counter?.id, area: area.id });
    return Boolean(area);
  }

  /** The centre of an area as a point of the surface, if `id` is an area's. */
  pointOf(id) {
    return this.#areas.has(id) ? unplotted(this.surface, this.#areas.get(id).centre) : undefined;
  }

  /** The points of the areas in which the latest step did something. */
  touched() {
    return touchedAreas(this.#page, this.#areas).map(({ id }) => this.pointOf(id));
  }

  /** The `area` and the `counter` at one of the camera's points. */
  at(place) {
    return areaAt(this.#areas, this.#drawn.counters, place, this.#drawn.names);
  }

  #hold(area) {
    this.#held = area;
    this.#inspect(area);
  }

  #inspect(area) {
    const page = this.#page;
    inspect(this.#board, page.timeline.scene(page.position), area, {
      held: Boolean(this.#held),
      pick: ({ id }, piece) => page.emit("pick", { piece, area: id }),
      close: () => this.#hold(undefined),
    });
  }
}

/** The board with each area's `room` for counters. */
export const withRoom = (board) => ({ ...board, areas: board.areas.map((area) => ({ ...area, room: roomIn(area, board.areas) })) });

/** The points that hold a board's areas, and the owner's map if it has one. */
export function cornersOf({ areas, scan }) {
  const edges = scan ? plottedCorners({ left: 0, top: 0, right: scan.width, bottom: scan.height }) : [];
  return [...areas.flatMap((area) => area.outline.flat()), ...edges];
}

/** The `area` at a point, and the `counter` there. A name stands for its area even where it reaches over a neighbour. */
export function areaAt(areas, counters, place, names = []) {
  const counter = counterAt(counters, place);
  const area = areas.get(counter?.at ?? namedAt(names, place)) ?? [...areas.values()].findLast(({ outline }) => contains(outline, place));
  return { area, counter };
}

/** The areas in which the latest step is best watched. */
export function touchedAreas({ timeline, position, replay }, known) {
  // A table-side step ends in bookkeeping, and much of its play may be in the boxes.
  const told = replay.table_side && timeline.seek(position + 1, -1, (at) => !timeline.frame(at).quiet);
  const { areas, arrows, pieces } = timeline.frame(told || position);
  const scene = timeline.scene(position);
  const ids = [...areas, ...arrows.flatMap(({ path }) => path), ...pieces.map((id) => scene.pieces[id]?.at)];
  const touched = ids.flatMap((id) => known.get(id) ?? []);
  const onMap = touched.filter((area) => !area.off_map);
  // A fine grid is watched from close up, so a visit to the boxes would lose sight of the battle.
  return onMap.length || !replay.table_side || known.size > FINE_GRID ? onMap : touched;
}
