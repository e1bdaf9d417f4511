// The map of a game on surfaces. It answers the same calls as map/map.js, with points `{ surface, x, y }` for areas.
// `page.emit("locate", id)` turns to a piece. An overlay's `trail` is the id of a piece whose path so far is drawn.

import { byId, onPhone, remembering } from "../core/dom.js";
import { listenToButtons } from "../map/buttons.js";
import { Camera } from "../map/camera.js";
import { bounds } from "../map/geometry.js";
import { listenToPointers } from "../map/gestures.js";
import { listenToKeys } from "../map/keyboard.js";
import { overlayOf } from "../notes/drawing.js";
import { actionOf, mainSurface, occupiedCorners, sceneOf } from "./action.js";
import { around, meet, plotted, plottedCorners, unplotted } from "./boxes.js";
import { showStack } from "./card.js";
import { counterOn, Counters } from "./counters.js";
import { prefetch } from "./faces.js";
import { figureOf } from "./figure.js";
import { Painter } from "./painter.js";
import { SurfaceTabs } from "./tabs.js";

/** The view zooms in until one pixel of the art covers so many of the page's. */
const CLOSEST = 3;
/** Scales at which counters can be read. */
const LEGIBLE = { least: 0.3, usual: 0.6 };
/** While the view is moving the last picture is only shifted, and it is painted afresh this often. */
const REPAINT_MILLISECONDS = 120;
/** While drawing, a pick this near to an earlier stroke is on it, and an arrow key moves the cursor so far. */
const [SNAP_PIXELS, STRIDE_PIXELS] = [12, 30];
const PREFETCHED_STEPS = 3;
const NO_TABLETOP = { surfaces: {}, faces: {}, spots: {} };
const NO_SURFACE = { name: "", width: 0, height: 0 };

const placesIn = ({ areas = [], paths = [] }) => [...paths.flatMap((path) => path.areas), ...areas.map(({ id }) => id)];

export class SurfaceMap {
  #graph = byId("map");
  #painter = new Painter(this.#graph);
  #tabs = new SurfaceTabs((name) => this.#move(() => this.#turnTo(name)));
  camera = new Camera(this.#graph, [[0, 0]], CLOSEST);
  /** Those of the surface that is shown. */
  counters = new Counters(NO_SURFACE);
  /** The boxes that have changed since the last paint. */
  #changed = [];
  #action = actionOf({});
  #main;
  #areas;
  /** Where the camera was left on each surface, and where it stood at the last paint. */
  #views = new Map();
  #drawn;
  #repainting;
  /** Points: of the stack under the pointer, of the stack whose card is held open, and of the keyboard's cursor. */
  #pointed;
  #held;
  #cursor;
  #following;
  #sketching = false;
  /** The pieces that are shown where the log does not yet have them, each `{ id, spot }` and if it is new its `face`. */
  #ahead = [];
  /** At a seat's page, what lets the player move pieces: see table/handling.js. */
  handling;

  /** `areas` are the game's own areas and pieces, if it has any: see scan/areas.js. */
  constructor(page, areas) {
    [this.page, this.#areas] = [page, areas];
    byId("centre").dataset.board = "surface";
    page.on("position", () => this.#step());
    page.on("overlay", () => this.#drawn && this.#draw());
    page.on("sketching", (sketching) => (this.#sketching = sketching));
    page.on("frame", (points) => this.#frame(points));
    page.on("locate", (id) => this.#move(() => this.#reveal([this.#tabletop.spots[id]])));
    page.under = (event) => this.#own?.at(this.camera.pointAt(event)) ?? {};
    page.areasInView = () => this.#cornersInView();
    new ResizeObserver(() => this.#drawn && this.#move(() => this.camera.measure())).observe(this.#graph);
    this.#following = listenToButtons(this.camera, {
      following: true,
      follow: () => this.#follow(),
      moved: () => this.#draw(),
    });
    this.#listenToPointers();
    this.#listenToKeys();
  }

  get #tabletop() {
    return this.page.timeline.scene(this.page.position)?.tabletop ?? NO_TABLETOP;
  }

  /** The game's own areas, if they lie on the surface that is shown. */
  get #own() {
    return this.#areas?.surface === this.counters.surface.name ? this.#areas : undefined;
  }

  #withOwnCorners(corners) {
    return [...corners, ...(this.#own?.corners ?? [])];
  }

  /** The point of the surface at one of the camera's. */
  pointAt(place) {
    return unplotted(this.counters.surface.name, place);
  }

  /** Show pieces ahead of the log, from the next time that the map is drawn. */
  showAhead(pieces) {
    if (!pieces.length && !this.#ahead.length) return;
    this.#ahead = pieces;
    this.#changed = this.#changed.concat(this.counters.update(this.#shown));
  }

  /** Bring the keyboard's cursor to a point, if it is in use. */
  putCursor(point) {
    if (this.#cursor) this.#cursor = this.#held = point;
  }

  get #shown() {
    const tabletop = this.#tabletop;
    if (!this.#ahead.length) return tabletop;
    const [faces, spots] = [tabletop.faces, tabletop.spots].map((values) => Object.assign(Object.create(null), values));
    for (const { id, face = faces[id], spot } of this.#ahead) if (face) [faces[id], spots[id]] = [face, spot];
    return { faces, spots };
  }

  #listenToPointers() {
    listenToPointers(this.#graph, this.camera, {
      moved: () => this.#shift(),
      point: (place) => {
        const counter = place && this.counters.at(this.pointAt(place));
        this.#graph.dataset.piece = counter?.id ?? "";
        this.#pointed = counter?.spot;
        this.#inspect();
        if (!counter && !this.#held) this.#own?.point(place);
      },
      seize: (press) => this.handling?.seize(press) || this.page.seize?.(press),
      pick: (place, adding) => {
        const point = this.pointAt(place);
        const spot = this.counters.at(point)?.spot;
        if (!spot && !this.#sketching && !this.handling?.holding && this.#own?.pick(place)) return;
        // Nobody can aim at one counter of a stack, so a click there opens it. A player has the pieces' menu.
        const opens = spot && !this.#sketching && !this.handling?.active && this.counters.stackAt(spot).length > 1;
        this.#hold(opens ? spot : undefined);
        this.#pick(this.#strokeNear(point) ?? spot ?? point, { adding });
      },
    });
  }

  #listenToKeys() {
    const stop = (point) => point && { centre: plotted(point) };
    listenToKeys(this.#graph, this.camera, {
      stops: () => (this.#sketching ? this.#strides() : this.counters.all.map(({ spot }) => stop(spot))),
      cursor: () => stop(this.#cursor),
      walk: ({ centre }) => {
        this.#cursor = this.#held = this.pointAt(centre);
        this.#move(() => this.camera.reveal([centre]));
      },
      pick: ({ centre }, adding) => this.#pick(this.pointAt(centre), { adding }),
      moved: () => this.#draw(),
      leave: () => this.#leave(),
    });
  }

  /** Where the cursor can go while drawing: a stride each way, whatever lies there. */
  #strides() {
    const [x, y] = this.#cursor ? plotted(this.#cursor) : this.camera.centre;
    const steps = [0, -1, 1].map((sign) => (sign * STRIDE_PIXELS) / this.camera.scale);
    return steps.flatMap((across) => steps.map((up) => ({ centre: [x + across, y + up] })));
  }

  /** The end of a stroke that is being drawn near a point, so that it can be picked again without perfect aim. */
  #strokeNear(point) {
    const reach = around(point, SNAP_PIXELS / this.camera.scale);
    const ends = placesIn(this.page.overlays.get("sketch") ?? {});
    return ends.find((end) => end.surface === point.surface && meet(reach, around(end, 0)));
  }

  /** Pick a point, and the piece there if it is `chosen` or alone. `adding` says that Shift was held. */
  #pick({ surface, x, y }, { chosen, adding }) {
    const stack = this.counters.stackAt({ x, y });
    const alone = stack.length === 1 ? stack[0].id : undefined;
    this.page.emit("pick", { piece: chosen ?? alone, area: { surface, x, y }, adding });
  }

  #leave() {
    document.activeElement.blur();
    this.#hold(undefined);
  }

  #hold(point) {
    [this.#held, this.#cursor] = [point, undefined];
    this.#draw();
  }

  #inspect() {
    const point = this.#held ?? this.#pointed;
    const stack = point && !this.handling?.holding ? this.counters.stackAt(point) : [];
    this.#showCard(Boolean(this.#held), stack.length, ...stack);
  }

  #showCard = remembering((held, _, ...stack) =>
    showStack(stack, { held, pick: ({ id, spot }) => this.#pick(spot, { chosen: id }), close: () => this.#leave() }),
  );

  #step() {
    const [{ timeline, position }, tabletop, { surface }] = [this.page, this.#tabletop, this.counters];
    this.#action = actionOf(timeline.frame(position));
    if (!Object.hasOwn(tabletop.surfaces, surface.name)) this.#turnTo((this.#main = mainSurface(tabletop)));
    else if (tabletop.surfaces[surface.name] !== surface) this.#turnTo(surface.name);
    else this.#changed = this.#changed.concat(this.counters.update(this.#shown));
    this.camera.confine(this.#withOwnCorners(plottedCorners(this.counters.extent)));
    if (!this.handling?.keepsStill()) this.#follow();
    this.#draw();
    for (let ahead = 1; ahead <= PREFETCHED_STEPS; ahead++) {
      const refaced = timeline.frame(position + ahead)?.changed.filter((piece) => piece.refaced) ?? [];
      for (const { face } of refaced) prefetch(face, this.camera.scale * devicePixelRatio);
    }
  }

  /** Show a surface as the reader left it, or the first time where its pieces are. */
  #turnTo(name) {
    const [tabletop, { camera }, left] = [this.#tabletop, this, this.counters.surface];
    if (left !== NO_SURFACE) this.#views.set(left.name, camera.view);
    if (left.name !== name) this.#held = this.#pointed = this.#cursor = undefined;
    this.counters = new Counters(tabletop.surfaces[name] ?? NO_SURFACE);
    this.counters.update(this.#shown);
    camera.confine(this.#withOwnCorners(plottedCorners(this.counters.extent)));
    // A surface of boxes grows as places are named. Unless the reader has moved the view, it takes in the new ones.
    const { width, height } = this.counters.surface;
    if (left.name === name && camera.view.fitted && (width > left.width || height > left.height)) camera.fit();
    else if (this.#views.has(name)) camera.view = this.#views.get(name);
    else camera.fit({ ...bounds(this.#withOwnCorners(occupiedCorners(this.counters))), opening: true });
  }

  #follow() {
    if (!this.#following()) return;
    const drawings = this.page.timeline.notes(this.page.position).filter(({ kind }) => kind === "drawing");
    const drawn = drawings.flatMap(({ data }) => placesIn(overlayOf([data])));
    const touched = [...sceneOf(this.#action, this.counters.surface.name, this.#main), ...(this.#areas?.touched() ?? [])];
    this.#reveal(drawn.length ? drawn : touched);
  }

  /** Turn to the surface of the first point, if there is one. Gives the points on it, as the camera's. */
  #turnToward(points) {
    const name = points[0]?.surface;
    if (name === undefined || !Object.hasOwn(this.#tabletop.surfaces, name)) return [];
    if (name !== this.counters.surface.name) this.#turnTo(name);
    return points.filter(({ surface }) => surface === name).map(plotted);
  }

  /** Bring points into view. If they lie too far apart for that, the first one counts. */
  #reveal(points) {
    const places = this.#turnToward(points);
    const { camera } = this;
    // An opening view is for seeing the whole position. On a large map, no move could be made out in it.
    const tooFar = camera.view.fitted?.opening && camera.scale < (onPhone() ? LEGIBLE.usual : LEGIBLE.least);
    if (tooFar && places.length) camera.view = { centre: places[0], scale: LEGIBLE.usual };
    camera.reveal(places);
    camera.reveal(places.slice(0, 1));
  }

  #frame(points) {
    const places = this.#turnToward(points.flatMap((one) => this.#areas?.pointOf(one) ?? one));
    if (places.length) this.#move(() => this.camera.fit(bounds(places)));
  }

  #cornersInView() {
    const [[west, east], [south, north]] = this.camera.ranges();
    return [this.pointAt([west, north]), this.pointAt([east, south])];
  }

  #move(move) {
    move();
    this.#draw();
  }

  #shift() {
    this.#graph.style.setProperty("--shift", this.camera.transformFrom(this.#drawn));
    this.#repainting ??= setTimeout(() => this.#draw(), REPAINT_MILLISECONDS);
  }

  /** The spots at which the trailed piece has been so far. */
  #trailSoFar(overlays) {
    const { timeline, position } = this.page;
    const id = overlays.find((marks) => marks.trail)?.trail;
    const history = id ? timeline.history(id) : [];
    return history.filter((event) => event.position <= position).map(({ spot }) => spot);
  }

  #draw() {
    const [{ camera, counters }, action, overlays] = [this, this.#action, [...this.page.overlays.values()]];
    const { surface } = counters;
    const ghosts = action.gone
      .filter(({ spot }) => spot.surface === surface.name)
      .map(({ id, face, spot, removed }) => ({ ...counterOn(surface, id, face, spot), removed }));
    const touched = new Set([...action.lit, ...action.gone].map(({ spot }) => spot.surface));
    this.#tabs.show(Object.keys(this.#tabletop.surfaces), surface.name, touched);
    clearTimeout(this.#repainting);
    [this.#repainting, this.#drawn] = [undefined, camera.view];
    this.#graph.style.removeProperty("--shift");
    this.#painter.paint(camera, counters, this.#changed.splice(0), ghosts);
    this.#inspect();
    const marks = { action, ghosts, overlays, trail: this.#trailSoFar(overlays), cursor: this.#cursor };
    const figure = figureOf(camera, counters, marks);
    this.#plot(JSON.stringify(this.#own?.under(figure, camera) ?? figure));
  }

  /** Talk and rolls leave the figure as it was, and Plotly takes milliseconds to find that out. */
  #plot = remembering((figure) => {
    const { data, layout } = JSON.parse(figure);
    Plotly.react(this.#graph, data, layout, { staticPlot: true });
  });
}
