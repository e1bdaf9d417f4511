// A brush that says the same thing of each area that it sweeps, such as its terrain. Each stroke is an order.

import { byId, element, fill, filled } from "../core/dom.js";
import { followDrag } from "../table/dragging.js";
import { inRuns } from "./orders.js";
import { areaUnder, PointerLabel } from "./pointer.js";

/** A quick stroke is reported at few points, so the areas between them are looked for this often. */
const STRIDE_PIXELS = 6;

export class Brush {
  view = element("div", { className: "brush", role: "group" });
  #page;
  #give;
  #brush;
  #question;
  /** The paint that is on the brush, if it is in hand. */
  #paint;
  /** The colour of each area that has been swept and is not yet in the scene. */
  #wet = new Map();
  #label = new PointerLabel();

  constructor(page, give) {
    [this.#page, this.#give] = [page, give];
    page.on("position", (position) => position < page.timeline.last && this.putDown());
    page.on("grown", () => this.#dry());
  }

  /** The brush stays in hand from one stroke to the next, until the game asks another `question`. */
  offer(brush, question) {
    const kept = question === this.#question ? brush?.paints.find(({ order }) => order === this.#paint?.order) : undefined;
    [this.#brush, this.#question] = [brush, question];
    this.view.hidden = !brush;
    this.view.ariaLabel = brush?.title;
    const swatches = brush?.paints.map((paint) => this.#swatch(paint));
    const hint = element("p", { className: "hint" }, "Click or sweep the map. To pan it again, click the colour or press Esc.");
    fill(this.view, element("h4", {}, brush?.title), element("div", { className: "row" }, swatches), hint);
    this.#take(kept);
  }

  putDown() {
    this.#take(undefined);
  }

  /** Take a press on the map as the start of a stroke, if the brush is in hand. */
  seize(press) {
    const paint = this.#paint;
    if (!paint) return false;
    const swept = new Set();
    let last = press;
    const sweep = (event) => {
      const areas = pointsBetween(last, event).map((point) => areaUnder(this.#page, point));
      const fresh = areas.filter((area) => this.#takes(area) && !swept.has(area.id));
      for (const { id } of fresh) swept.add(id);
      if (fresh.length) this.#wash(swept, paint);
      this.#label.show(event, paint.label, element("b", {}, ` ${areas.at(-1)?.label ?? ""}`));
      last = event;
    };
    const lift = (kept) => {
      this.#label.hide();
      if (kept) this.#send([...swept], paint);
      else this.#dry();
    };
    followDrag(press, { begin: () => {}, move: sweep, drop: () => lift(this.#paint), cancel: () => lift(false) });
    return true;
  }

  /** Use a click on the map as a dab, and say whether it was used. */
  pick({ area: id }) {
    if (!this.#paint) return false;
    if (this.#takes(this.#page.board.areas.find((area) => area.id === id))) this.#send([id], this.#paint);
    return true;
  }

  #swatch(paint) {
    const onclick = () => this.#take(paint === this.#paint ? undefined : paint);
    const view = element("button", { type: "button", className: "swatch", value: paint.order, onclick }, paint.label);
    view.style.background = paint.colour;
    return view;
  }

  #take(paint) {
    this.#paint = paint;
    for (const swatch of this.view.querySelectorAll("button")) swatch.ariaPressed = swatch.value === paint?.order;
    byId("map").classList.toggle("painting", Boolean(paint));
  }

  #takes(area) {
    return Boolean(area) && !area.off_map && !this.#brush?.fixed.includes(area.id);
  }

  async #send(areas, paint) {
    if (!areas.length) return;
    this.#wash(areas, paint);
    const orders = inRuns(areas, this.#brush.most).map((run) => filled(paint.order, { areas: run.join(" ") }));
    if (!(await this.#give(orders))) this.#dry();
  }

  #wash(areas, { colour }) {
    for (const id of areas) this.#wet.set(id, colour);
    this.#page.overlay("brush", { areas: [...this.#wet].map(([id, wet]) => ({ id, colour: wet })) });
  }

  #dry() {
    this.#wet.clear();
    this.#page.overlay("brush");
  }
}

/** Points along a straight line from one pointer's place to another, both included. */
function pointsBetween(from, to) {
  const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const strides = Math.ceil(Math.hypot(across, down) / STRIDE_PIXELS) || 1;
  return Array.from({ length: strides + 1 }, (_, stride) => ({
    clientX: from.clientX + (across * stride) / strides,
    clientY: from.clientY + (down * stride) / strides,
  }));
}
