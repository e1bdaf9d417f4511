// Choosing pieces on a surface, and carrying them by mouse, finger or keyboard.
//
// A piece here is `{ id, source, face, spot }`. Its source is `table`, `hand`, `removed`, `schematic` or `new`, and only
// the first has a spot. Pieces that are chosen together have one source and lie on one surface.

import { byId } from "../core/dom.js";
import { HEADINGS } from "../map/keyboard.js";
import { PICKED } from "../map/picture.js";
import { around, meet, plotted, united } from "../surface/boxes.js";
import { followDrag } from "./dragging.js";
import { Load } from "./load.js";
import { PieceMenu } from "./menu.js";
import { puttingDown, stays } from "./orders.js";

/** The view does not follow the other player's moves until the map has been left alone for so long. */
const AT_WORK_MILLISECONDS = 4000;

const among = (pieces, { id }) => pieces.some((piece) => piece.id === id);

export class Handling {
  #page;
  #map;
  #graph = byId("map");
  #menu;
  #give;
  #may;
  #chosen = [];
  #load;
  #dragging = false;
  /** What has been put down, for as long as its order is on its way. */
  #landed = new Set();
  /** The corners of the box that is being drawn round pieces. */
  #band;
  #pressed = -Infinity;
  #sketching = false;
  /** Whether a plain click adds to the choice, for those who have no Shift key. */
  adding = false;

  /**
   * `give(order, seen, subject)` is as `TableSender`'s. The `subject` has the order's `pieces`, or the `pile` that it
   * draws from. `may()` says whether orders can be given now, and `verbs` which.
   */
  constructor(page, { give, may, verbs, isCard = () => false }) {
    [this.#page, this.#map, this.#give, this.#may] = [page, page.map, give, may];
    this.#menu = new PieceMenu(page, this, { verbs, isCard });
    page.map.handling = this;
    page.on("pick", (picked, event) => this.#pick(picked) && event.stopImmediatePropagation(), { first: true });
    page.on("sketching", (sketching) => (this.#sketching = sketching));
    page.on("position", () => this.refresh());
    this.#graph.addEventListener("pointermove", (event) => this.#load && !this.#dragging && this.#carry(event));
    addEventListener("keydown", (event) => this.#press(event), true);
  }

  get active() {
    return this.#may() && !this.#sketching && this.#page.position === this.#page.timeline.last;
  }

  /** Whether the view should not follow the latest event, because it is the player's own or they are at work. */
  keepsStill() {
    const { timeline, position, seat } = this.#page;
    const atWork = this.holding || performance.now() - this.#pressed < AT_WORK_MILLISECONDS;
    return this.active && (atWork || timeline.frame(position).author === seat);
  }

  get holding() {
    return this.#chosen.length > 0 || Boolean(this.#load);
  }

  /** The chosen pieces, with those on the table as they lie now. */
  get chosen() {
    return this.#chosen.flatMap((piece) => (piece.source === "table" ? (this.onTable(piece.id) ?? []) : piece));
  }

  onTable(id) {
    const { faces, spots } = this.#page.timeline.scene(this.#page.position).tabletop;
    const spot = [...this.#landed].flat().findLast((piece) => piece.id === id)?.spot ?? spots[id];
    return spots[id] && { id, source: "table", face: faces[id], spot };
  }

  /** The pieces at a point, from the bottom up. Of a deck, that is only its top card. */
  stackAt(point) {
    const { counters } = this.#map;
    const stack = (point.surface === counters.surface.name ? counters.stackAt(point) : []).flatMap(
      ({ id }) => this.onTable(id) ?? [],
    );
    return stack[0]?.spot.in_deck ? [stack[0]] : stack.reverse();
  }

  choose(pieces) {
    [this.#chosen, this.#load] = [pieces, undefined];
    this.adding &&= pieces.length > 0;
    this.refresh();
  }

  /** Add pieces to the choice, or take them out if they are all in it. */
  toggle(pieces) {
    const beside = this.chosen.filter(({ spot }) => spot?.surface === pieces[0].spot.surface);
    const others = beside.filter((piece) => !among(pieces, piece));
    this.choose(pieces.every((piece) => among(beside, piece)) ? others : [...others, ...pieces]);
  }

  /** Pick pieces up, to be put down by the next click or by the keyboard. */
  lift(pieces) {
    this.#graph.scrollIntoView({ block: "nearest" });
    this.#take(pieces).hover();
    this.refresh();
    if (!document.activeElement.closest("#board")) document.activeElement.blur();
  }

  /** Put down what is lifted, at the place of this name. */
  putAt(name) {
    const { pieces, seen } = this.#load;
    this.choose([]);
    this.#give(puttingDown(pieces.map((piece) => ({ ...piece, to: name }))), seen, { pieces });
  }

  give(order, subject = {}) {
    return this.#give(order, undefined, subject);
  }

  /** Take a press on the map if it is on a piece, or with Shift for a box round several. Says whether it was taken. */
  seize(press) {
    this.#pressed = performance.now();
    if (!this.active || this.#load) return false;
    const point = this.#pointAt(press);
    const counter = this.#map.counters.at(point);
    const piece = counter && this.onTable(counter.id);
    if (press.shiftKey) this.#drawBand(press, point);
    else if (piece) {
      const pieces = among(this.#chosen, piece) ? this.chosen : this.stackAt(piece.spot);
      this.#drag(press, pieces, piece.spot, { x: piece.spot.x - point.x, y: piece.spot.y - point.y });
    }
    return press.shiftKey || Boolean(piece);
  }

  /** Follow a press on a piece that is shown beside the map. */
  dragIn(press, piece) {
    if (this.active) this.#drag(press, [piece]);
  }

  /** Show what is chosen and carried. */
  refresh() {
    if (!this.active) [this.#chosen, this.#load] = [[], undefined];
    const [load, latest] = [this.#load, this.#page.position === this.#page.timeline.last];
    this.#chosen = this.chosen;
    this.#map.showAhead([...(latest ? [...this.#landed].flat() : []), ...(load?.shown(!this.#dragging) ?? [])]);
    this.#menu.show(this.#dragging ? [] : this.chosen, Boolean(load));
    const aimed = this.#dragging && load?.point ? load.landing.map(({ to }) => ({ id: to, colour: PICKED })) : [];
    this.#page.overlay("handling", {
      pieces: this.#chosen.map(({ id }) => id),
      areas: aimed,
      band: this.#band && [this.#band],
    });
  }

  #pointAt(event) {
    return this.#map.pointAt(this.#map.camera.pointAt(event));
  }

  #take(pieces, lead) {
    this.#chosen = pieces.toSorted((one, other) => (one.spot?.height ?? 0) - (other.spot?.height ?? 0));
    return (this.#load = new Load(this.#map, this.#chosen, this.#page.timeline.last, lead));
  }

  #drag(press, pieces, lead, grip) {
    const ending = (end) => (event) => {
      this.#dragging = false;
      end(event);
    };
    followDrag(press, {
      begin: () => (this.#dragging = Boolean(this.#take(pieces, lead))),
      move: (event) => this.#load && this.#carry(event, grip),
      drop: ending(() => this.#putDown()),
      cancel: ending(() => this.choose([])),
    });
  }

  #carry(event, grip = { x: 0, y: 0 }) {
    const { surface, x, y } = this.#pointAt(event);
    const over = this.#map.camera.sees(plotted({ x, y }));
    this.#load.point = over ? { surface, x: x + grip.x, y: y + grip.y } : undefined;
    this.refresh();
  }

  async #putDown() {
    const load = this.#load;
    const moves = load?.point ? load.landing.filter((piece) => !stays(piece)) : [];
    if (!moves.length) return this.choose([]);
    const [shown, resting] = [load.shown(true), moves.at(-1).to];
    this.#landed.add(shown);
    this.choose([]);
    this.#map.putCursor(resting);
    await this.#give(puttingDown(moves), load.seen, { pieces: moves });
    this.#landed.delete(shown);
    this.refresh();
  }

  #drawBand(press, corner) {
    const end = (pieces) => {
      this.#band = undefined;
      this.choose(pieces);
    };
    const move = (event) => {
      this.#band = united(around(corner, 0), around(this.#pointAt(event), 0));
      this.refresh();
    };
    const within = () => this.#map.counters.all.filter(({ spot }) => meet(this.#band, around(spot, 0)));
    const drop = () => end(within().flatMap(({ id }) => this.onTable(id) ?? []));
    followDrag(press, { begin: () => {}, move, drop, cancel: () => end([]) });
  }

  /** Use a pick on the map, and say whether it was used. */
  #pick({ piece, area, adding }) {
    if (!this.active || area?.surface === undefined) return false;
    if (this.#load) {
      this.#load.point = area;
      this.#putDown();
      return true;
    }
    const pieces = piece ? [this.onTable(piece) ?? []].flat() : this.stackAt(area);
    if (!(adding || this.adding)) this.choose(pieces);
    else if (pieces.length) this.toggle(pieces);
    return true;
  }

  #press(event) {
    const typing = event.target.closest?.("input, textarea, select, dialog") && event.key !== "Escape";
    const act =
      this.active &&
      this.holding &&
      !typing &&
      !(event.ctrlKey || event.metaKey || event.altKey) &&
      this.#action(event);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  #action({ key, shiftKey, target }) {
    if (key === "Escape") return () => this.choose([]);
    if (!this.#load) return this.#menu.actionFor(key);
    if (this.#dragging) return undefined;
    if (key in HEADINGS && !shiftKey) return () => this.#step(HEADINGS[key]);
    return (key === "Enter" || key === " ") && !target.closest?.("button") && (() => this.#putDown());
  }

  #step(heading) {
    this.#load.step(heading);
    this.#map.camera.reveal([plotted(this.#load.point)]);
    this.refresh();
  }
}
