// Pieces that are dragged to an area, from the map or from a tray in the panel. Clicking them and then the area does the same.

import { element, fill, filled } from "../core/dom.js";
import { counterOf } from "../core/places.js";
import { followDrag } from "../table/dragging.js";
import { areaUnder, PointerLabel } from "./pointer.js";

const COLOURS = { open: "#f2c230", aimed: "#2f8f46" };

const ordersFor = (tray, area) => (area && (tray.drops[area.id] ?? (!area.off_map && tray.anywhere))) || [];

export class Trays {
  view = element("div", { className: "trays" });
  #page;
  #give;
  #onTake;
  #trays = [];
  /** The position at which they are on offer. */
  #position;
  /** What has been picked up: `{ tray, pieces }`. */
  #held;
  #label = new PointerLabel();

  /** `onTake` is called whenever pieces are picked up. */
  constructor(page, give, onTake) {
    [this.#page, this.#give, this.#onTake] = [page, give, onTake];
    page.on("position", () => this.putDown());
  }

  offer(trays, position) {
    [this.#trays, this.#position] = [trays, position];
    const laidOut = trays.filter(({ hint }) => hint).map((tray) => this.#trayView(tray));
    fill(this.view, laidOut).hidden = !laidOut.length;
    this.putDown();
  }

  putDown() {
    this.#label.hide();
    this.#hold(undefined);
  }

  /** Take a press on the map, if it is on a piece that can be dragged. */
  seize(press) {
    const { counter } = this.#page.under(press);
    if (!counter || this.#page.position !== this.#position) return false;
    const { pieces } = this.#page.timeline.scene(this.#position);
    for (const tray of this.#trays) {
      const meant = (piece) => (tray.together ? pieces[piece].at === counter.at : piece === counter.id);
      const group = tray.groups.find((one) => one.pieces.some(meant));
      if (!group) continue;
      this.#drag(press, tray, tray.together ? group.pieces : [counter.id]);
      return true;
    }
    return false;
  }

  /** Use a click on the map to put down what is held, and say whether it was used. */
  pick({ area: id }) {
    const area = this.#held && this.#page.board.areas.find((one) => one.id === id);
    return Boolean(area) && this.#drop(area);
  }

  #trayView(tray) {
    const { board, timeline } = this.#page;
    const scene = timeline.scene(this.#position);
    const handle = (label, pieces, className) =>
      element(
        "button",
        {
          type: "button",
          className,
          value: JSON.stringify(pieces),
          onpointerdown: (press) => press.button === 0 && this.#drag(press, tray, pieces),
          onclick: () => this.#toggle(tray, pieces),
        },
        label,
      );
    const chip = (piece) => {
      const view = handle(piece, [piece], "chip");
      view.style.background = counterOf(board, piece, scene.pieces[piece]).colour;
      return view;
    };
    const row = ({ label, pieces }) => element("li", {}, label && handle(label, pieces, "handle"), pieces.map(chip));
    return [element("p", { className: "hint" }, tray.hint), element("ul", {}, tray.groups.map(row))];
  }

  #toggle(tray, pieces) {
    const held = this.#held?.tray === tray ? this.#held.pieces : [];
    const others = held.filter((piece) => !pieces.includes(piece));
    const now = pieces.every((piece) => held.includes(piece)) ? others : [...others, ...pieces];
    this.#hold(now.length ? { tray, pieces: now } : undefined);
  }

  #hold(held, aimed) {
    this.#held = held;
    if (held) this.#onTake();
    for (const handle of this.view.querySelectorAll("button")) {
      handle.ariaPressed = JSON.parse(handle.value).every((piece) => held?.pieces.includes(piece));
    }
    const open = Object.keys(held?.tray.drops ?? {}).filter((id) => id !== aimed?.id);
    const areas = [...open.map((id) => ({ id, colour: COLOURS.open })), ...(aimed ? [{ id: aimed.id, colour: COLOURS.aimed }] : [])];
    this.#page.overlay("tray", held && { areas, pieces: held.pieces });
  }

  /** A piece that is one of several already picked up brings the others. */
  #drag(press, tray, grasped) {
    const chosen = this.#held?.tray === tray && grasped.every((piece) => this.#held.pieces.includes(piece));
    const held = { tray, pieces: chosen ? this.#held.pieces : grasped };
    let aimed;
    followDrag(press, {
      begin: () => this.#hold(held),
      move: (event) => {
        if (this.#held !== held) return;
        const area = areaUnder(this.#page, event);
        const target = ordersFor(tray, area).length ? area : undefined;
        if (target !== aimed) this.#hold(held, (aimed = target));
        this.#label.show(event, held.pieces.join(", "), target && element("b", {}, ` → ${target.label}`));
      },
      drop: (event) => (this.#held === held && this.#drop(areaUnder(this.#page, event))) || this.putDown(),
      cancel: () => this.putDown(),
    });
  }

  #drop(area) {
    const { tray, pieces } = this.#held;
    const orders = ordersFor(tray, area).map((order) => filled(order, { pieces: pieces.join(", "), area: area.id }));
    if (!orders.length) return false;
    this.putDown();
    this.#give(orders);
    return true;
  }
}
