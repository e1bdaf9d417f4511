// A picture that can be zoomed and moved, with pins to drag and lines drawn over it. Points are in its own pixels.

import { element, fill } from "../../core/dom.js";
import { button } from "../../play/widgets.js";

const SVG = "http://www.w3.org/2000/svg";
const [ZOOM_STEP, MOST_ZOOM] = [1.6, 40];
/** A press that moves fewer pixels than this is a click. */
const SLIP = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const within = (value, least, most) => Math.min(Math.max(value, least), most);

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const pair of Object.entries(attributes)) made.setAttribute(...pair);
  return fill(made, children);
}

/** Give `move` how far the pointer is from where `press` began, until it is let go. */
function follow(press, move) {
  const held = press.currentTarget;
  held.setPointerCapture(press.pointerId);
  held.onpointermove = ({ clientX, clientY }) => move(clientX - press.clientX, clientY - press.clientY);
  held.onlostpointercapture = () => (held.onpointermove = null);
}

export class Stage {
  #picture = element("img", { alt: "", draggable: false });
  #drawing = shape("svg", { "aria-hidden": true });
  #pins = element("div");
  #paper = element("div", { className: "paper" }, this.#picture, this.#drawing, this.#pins);
  #window = element("div", { className: "window" }, this.#paper);
  #zoom = 1;
  #panned = false;
  /** Is given each point that is clicked. */
  clicked = null;

  constructor() {
    const zoomer = (sign, ariaLabel, factor) => Object.assign(button(sign, () => this.#zoomBy(factor)), { ariaLabel });
    const zoomers = [zoomer("+", "Zoom in", ZOOM_STEP), zoomer("−", "Zoom out", 1 / ZOOM_STEP)];
    this.view = element("div", { className: "stage" }, this.#window, element("div", { className: "zoom" }, zoomers));
    this.#paper.onpointerdown = (press) => this.#pan(press);
    this.#paper.onclick = ({ target, clientX, clientY }) => {
      if (!this.#panned && !target.closest(".pin")) this.clicked?.(this.#pointAt(clientX, clientY));
    };
    this.#window.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoomBy(ZOOM_STEP ** within(-event.deltaY / 100, -1, 1), [event.clientX, event.clientY]);
    };
  }

  /** Show a picture whole, with nothing on it. */
  show({ url, width, height }) {
    Object.assign(this, { width, height, clicked: null });
    this.#picture.src = url;
    this.#drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#paper.style.setProperty("--aspect", width / height);
    this.#zoomBy(0);
    this.draw();
    this.showPins();
  }

  draw(...shapes) {
    fill(this.#drawing, shapes);
  }

  showPins(...pins) {
    fill(this.#pins, pins);
  }

  /** The point in the middle of what can be seen. */
  middle() {
    return this.#pointAt(...this.#centre());
  }

  /** A pin for `showPins`. Dragging it, or an arrow key, changes `point` and calls `moved`. */
  pin(point, label, moved) {
    const pin = element("button", { type: "button", className: "pin", ariaLabel: `${label}. Arrow keys move it.` });
    const place = () => {
      pin.style.left = `${(100 * point.x) / this.width}%`;
      pin.style.top = `${(100 * point.y) / this.height}%`;
    };
    const shift = (from, across, down) => {
      const scale = this.width / this.#paper.getBoundingClientRect().width;
      Object.assign(point, this.#onPicture(from.x + across * scale, from.y + down * scale));
      place();
      moved();
    };
    pin.onpointerdown = (press) => {
      press.stopPropagation();
      const from = { ...point };
      follow(press, (across, down) => shift(from, across, down));
    };
    pin.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      shift(point, ...ARROWS[event.key].map((way) => way * (event.shiftKey ? 20 : 1)));
      pin.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    place();
    return pin;
  }

  #onPicture(x, y) {
    const kept = (value, most) => Math.round(within(value, 0, most) * 100) / 100;
    return { x: kept(x, this.width), y: kept(y, this.height) };
  }

  #pointAt(clientX, clientY) {
    const { left, top, width } = this.#paper.getBoundingClientRect();
    return this.#onPicture(((clientX - left) * this.width) / width, ((clientY - top) * this.width) / width);
  }

  #centre() {
    const { left, top, width, height } = this.#window.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  /** Zoom, and keep what is under a point of the screen where it is. */
  #zoomBy(factor, [x, y] = this.#centre()) {
    const before = this.#paper.getBoundingClientRect();
    this.#zoom = within(this.#zoom * factor, 1, MOST_ZOOM);
    this.#paper.style.setProperty("--zoom", this.#zoom);
    const after = this.#paper.getBoundingClientRect();
    const grown = after.width / before.width;
    this.#window.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  }

  /** Let the mouse drag the picture. A finger scrolls it unaided. */
  #pan(press) {
    this.#panned = false;
    if (press.pointerType !== "mouse") return;
    const { scrollLeft, scrollTop } = this.#window;
    follow(press, (across, down) => {
      this.#panned ||= Math.hypot(across, down) > SLIP;
      this.#window.scrollTo(scrollLeft - across, scrollTop - down);
    });
  }
}
