// The map: what it shows, and what the reader can do to it.
// `page.areasInView()` gives the ids of the areas in sight, and `page.emit("frame", ids)` brings those into sight.
// `page.under(event)` gives the `area` and `counter` under a pointer. A part may set `page.seize(press)` to take a press.
// `page.emit("sketching", true)` says that picks are for a drawing, and so should not open a pile.

import { byId, onPhone } from "../core/dom.js";
import { SET_UP } from "../core/timeline.js";
import { Counters } from "../surface/counters.js";
import { SurfaceMap } from "../surface/map.js";
import { Painter } from "../surface/painter.js";
import { areaAt, cornersOf, FINE_GRID, OwnAreas, touchedAreas, withRoom } from "../scan/areas.js";
import { listenToButtons } from "./buttons.js";
import { inspect } from "./inspector.js";
import { Camera } from "./camera.js";
import { figures } from "./figure.js";
import { bounds, spacingOf } from "./geometry.js";
import { listenToPointers } from "./gestures.js";
import { listenToKeys } from "./keyboard.js";
import { stacksOf } from "./stacks.js";

/** A fine grid opens with at least so many of its areas across, and follows the action. */
const LEAST_ACROSS = 8;
/** A phone opens with its areas at least this far apart, at which counters have their usual size and can be read. */
const CLOSE_UP_PIXELS = 54;
/** While the view is moving the last picture is only shifted, and it is drawn again after so long a rest. */
const SETTLE_MILLISECONDS = 90;

export function createMap(page) {
  if (page.timeline.hasTabletop) page.map = new SurfaceMap(page, page.board.scan && new OwnAreas(page));
  else if (page.board.areas.length) new MapView(page);
  else page.areasInView = () => [];
}

class MapView {
  #graph = byId("map");
  /** The view from which the figure was last drawn, and where its counters and names lay. */
  #drawn;
  #settling;
  /** Areas: under the pointer, with its card held open, and under the keyboard's cursor. */
  #pointed;
  #held;
  #cursor;
  #following;
  #sketching = false;
  /** The ids of the areas that overlays mark. */
  #marked = [];
  #paintScan;

  constructor(page) {
    const printed = page.board.areas;
    this.page = page;
    this.board = withRoom(page.board);
    this.areas = new Map(this.board.areas.map((area) => [area.id, area]));
    this.figure = figures(page, this.board, this.areas);
    // This changes the map's size, so it comes before the camera measures that.
    const { width, height } = bounds(cornersOf(page.board));
    byId("board").classList.toggle("tall", height > width);
    this.camera = new Camera(this.#graph, cornersOf(page.board));
    this.#paintScan = page.board.scan && scanPainter(this.#graph, page.board.scan);
    const open = () => this.camera.fit({ ...openingView(printed, page.timeline.theatre()), opening: true });
    open();
    // A long game is shown before all its frames have come, and only then is it known where it is fought.
    if (!page.timeline.whole) page.on("grown", () => this.camera.view.fitted?.opening && this.#move(open));

    page.under = (event) => this.#under(this.camera.pointAt(event));
    page.on("position", () => this.#step());
    page.on("overlay", () => this.#drawn && this.#move(() => this.#followMarks()));
    page.on("sketching", (sketching) => (this.#sketching = sketching));
    page.on("frame", (ids) => this.#frame(ids));
    page.areasInView = () => printed.filter(({ centre }) => this.camera.sees(centre)).map(({ id }) => id);
    new ResizeObserver(() => this.camera.measure() && this.#drawn && this.#draw()).observe(this.#graph);
    this.#following = listenToButtons(this.camera, {
      following: printed.length > FINE_GRID || onPhone(),
      follow: () => this.#follow(),
      moved: () => this.#draw(),
    });
    this.#listenToPointers();
    this.#listenToKeys();
  }

  #listenToPointers() {
    listenToPointers(this.#graph, this.camera, {
      moved: () => this.#shift(),
      seize: (press) => this.page.seize?.(press),
      point: (spot) => {
        const { area, counter } = spot ? this.#under(spot) : {};
        Object.assign(this.#graph.dataset, { area: area?.id ?? "", piece: counter?.id ?? "" });
        if (area === this.#pointed) return;
        this.#pointed = area;
        if (!this.#held) this.#inspect();
      },
      pick: (spot) => {
        const { area, counter } = this.#under(spot);
        // Nobody can aim at one counter of a pile, so a click there opens it.
        this.#hold(counter?.pile && !this.#sketching ? area : undefined);
        if (area) this.#pick(area, counter?.pile ? undefined : counter?.id);
      },
    });
  }

  #listenToKeys() {
    listenToKeys(this.#graph, this.camera, {
      stops: () => this.board.areas,
      cursor: () => this.#cursor,
      walk: (area) => {
        this.#cursor = this.#held = area;
        this.#move(() => this.camera.reveal([area.centre]));
      },
      pick: (area) => this.#pick(area),
      moved: () => this.#draw(),
      leave: () => this.#leave(),
    });
  }

  #leave() {
    document.activeElement.blur();
    this.#hold(undefined);
  }

  #under(spot) {
    const { counters = [], names = [] } = this.#drawn ?? {};
    return areaAt(this.areas, counters, spot, names);
  }

  #pick(area, piece) {
    this.page.emit("pick", { piece, area: area.id });
  }

  #hold(area) {
    const ringed = this.#cursor;
    [this.#held, this.#cursor] = [area, undefined];
    if (ringed) this.#draw();
    else this.#inspect();
  }

  #inspect() {
    inspect(this.board, this.page.timeline.scene(this.page.position), this.#held ?? this.#pointed, {
      held: Boolean(this.#held),
      pick: (area, piece) => {
        // On a phone the card would hide what the pick brings up.
        if (onPhone() && !this.#cursor) this.#hold(undefined);
        this.#pick(area, piece);
      },
      close: () => this.#leave(),
    });
  }

  #step() {
    if (!this.#drawn && onPhone()) this.#closeUp();
    this.#follow();
    this.#draw();
  }

  #follow() {
    if (this.#following()) this.#reveal(touchedAreas(this.page, this.areas));
  }

  /** On a phone, bring newly marked areas into view, such as those that an order may go to, unless one of them is. */
  #followMarks() {
    const { pieces } = this.page.timeline.scene(this.page.position);
    const idsIn = (marks) => [...(marks.pieces ?? []).map((id) => pieces[id]?.at), ...(marks.areas ?? []).map(({ id }) => id)];
    const [before, now] = [this.#marked, [...this.page.overlays.values()].flatMap(idsIn)];
    const fresh = now.filter((id) => !before.includes(id)).flatMap((id) => this.areas.get(id) ?? []);
    this.#marked = now;
    if (onPhone() && this.#following() && !fresh.some(({ centre }) => this.camera.sees(centre))) this.#reveal(fresh);
  }

  /** Bring areas into view. If they lie too far apart for that, the first one counts. */
  #reveal(areas) {
    const centres = areas.map(({ centre }) => centre);
    this.camera.reveal(centres);
    if (!centres.some((centre) => this.camera.sees(centre))) this.camera.reveal(centres.slice(0, 1));
  }

  /** Zoom in on the latest action, or if there has been none on the largest stack. */
  #closeUp() {
    const { timeline, replay, position } = this.page;
    const touched = (at) => (timeline.holds(at) ? touchedAreas({ timeline, replay, position: at }, this.areas) : []);
    const onMap = (areas) => areas.find((area) => area && !area.off_map);
    const latest = timeline.seek(position + 1, -1, (at) => at > SET_UP && onMap(touched(at)));
    const stacks = [...stacksOf(timeline.scene(position).pieces)].sort(([, one], [, other]) => other.length - one.length);
    const { centre } = onMap(latest ? touched(latest) : stacks.map(([id]) => this.areas.get(id))) ?? {};
    if (centre) this.camera.view = { centre, scale: Math.max(this.camera.scale, CLOSE_UP_PIXELS / spacingOf(this.board)) };
  }

  #frame(ids) {
    const areas = ids.flatMap((id) => this.areas.get(id) ?? []);
    if (areas.length) this.#move(() => this.camera.fit(bounds(corners(areas))));
  }

  #move(move) {
    move();
    this.#draw();
  }

  #shift() {
    this.#graph.style.setProperty("--shift", this.camera.transformFrom(this.#drawn));
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#draw(), SETTLE_MILLISECONDS);
  }

  #draw() {
    const { data, layout, counters, names } = this.figure(this.camera, this.#cursor);
    this.#drawn = { centre: this.camera.centre, scale: this.camera.scale, counters, names };
    this.#graph.style.removeProperty("--shift");
    this.#paintScan?.(this.camera);
    this.#inspect();
    Plotly.react(this.#graph, data, layout, { staticPlot: true });
    // Its loose names say nothing to a screen reader, which is told of each area by the card.
    this.#graph.querySelector(".plot-container").ariaHidden = true;
  }
}

const corners = (areas) => cornersOf({ areas });

/** Makes a function that paints the owner's map under the figure. */
function scanPainter(graph, scan) {
  const [painter, bare] = [new Painter(graph), new Counters(scan)];
  graph.style.isolation = "isolate";
  return (camera) => painter.paint(camera, bare, []);
}

/** The part of the board on which this game is fought, or all of it if that is most of it. */
function openingView(areas, theatre) {
  const used = areas.filter((area) => theatre.has(area.id) && !area.off_map);
  if (!used.length || used.length >= areas.length / 4) return bounds(corners(areas));
  const [box, { width }] = [bounds(corners(used)), bounds(corners(used.slice(0, 1)))];
  const least = areas.length > FINE_GRID ? LEAST_ACROSS * width : 0;
  return { ...box, width: Math.max(box.width, least), height: Math.max(box.height, least / 2) };
}
