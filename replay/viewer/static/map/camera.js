// Which part of the board is in view. It belongs to the reader: a step changes it only if they ask it to follow.

import { bounds } from "./geometry.js";

/** How far the view can be zoomed, as multiples of the scale that shows the whole board. */
const ZOOM = { least: 0.8, most: 14 };
const WELL_IN_VIEW = 0.84;
const CLEAR = "rgba(0, 0, 0, 0)";
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  centre = [0, 0];
  /** Pixels to one unit of the board. */
  scale = 1;
  #frame;
  #board;
  /** The bounds that the view keeps to when its frame changes size, until the reader moves it. */
  #fitted;
  #closest;

  /** `closest` is the largest scale. By default that depends on the board's size. */
  constructor(frame, points, closest) {
    [this.#frame, this.#closest] = [frame, closest];
    this.confine(points);
    this.measure();
  }

  /** Take `points` as those of the whole board, which cannot be dragged out of sight. */
  confine(points) {
    this.#board = bounds(points);
  }

  /** Where the camera stands, in a form that can be given back to it. */
  get view() {
    return { centre: this.centre, scale: this.scale, fitted: this.#fitted };
  }

  set view({ centre, scale, fitted }) {
    [this.centre, this.scale, this.#fitted] = [centre, scale, fitted];
    this.measure();
  }

  /** Take the frame's size, and say whether it has changed. */
  measure() {
    const [width, height] = [this.width, this.height];
    // Plotly refuses a figure smaller than this, as a hidden map would be.
    this.width = Math.max(this.#frame.clientWidth, 10);
    this.height = Math.max(this.#frame.clientHeight, 10);
    if (this.#fitted) this.fit(this.#fitted);
    return width !== this.width || height !== this.height;
  }

  fit(box = this.#board) {
    [this.#fitted, this.centre, this.scale] = [box, box.centre, this.#scaleFor(box)];
  }

  /** Drag the board by so many pixels, rightwards and downwards. */
  pan(across, down) {
    this.#moveTo([this.centre[0] - across / this.scale, this.centre[1] + down / this.scale]);
  }

  /** Zoom by `factor`. The point `about` stays where it is on the screen. */
  zoom(factor, about = this.centre) {
    const whole = this.#scaleFor(this.#board);
    const scale = clamped(this.scale * factor, ZOOM.least * whole, this.#closest ?? ZOOM.most * whole);
    const centre = about.map((value, axis) => value + ((this.centre[axis] - value) * this.scale) / scale);
    this.scale = scale;
    this.#moveTo(centre);
  }

  /** Centre on some points, unless they are all well in view already. */
  reveal(points) {
    if (!points.every((point) => this.sees(point, WELL_IN_VIEW))) this.#moveTo(bounds(points).centre);
  }

  /** Whether a point lies within this `share` of the view, about its middle. */
  sees(point, share = 1) {
    return [this.width, this.height].every(
      (pixels, axis) => 2 * Math.abs(point[axis] - this.centre[axis]) * this.scale < share * pixels,
    );
  }

  ranges() {
    return [this.width, this.height].map((pixels, axis) => {
      const half = pixels / this.scale / 2;
      return [this.centre[axis] - half, this.centre[axis] + half];
    });
  }

  /** The point of the board under a pointer. */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.#frame.getBoundingClientRect();
    const [[west], [, north]] = this.ranges();
    return [west + (clientX - left) / this.scale, north - (clientY - top) / this.scale];
  }

  /** The CSS transform that makes a picture taken from an earlier view look like this one. */
  transformFrom({ centre, scale }) {
    const [across, up] = centre.map((value, axis) => (value - this.centre[axis]) * this.scale);
    return `translate(${across}px, ${-up}px) scale(${this.scale / scale})`;
  }

  #scaleFor({ width, height }) {
    return Math.min((0.96 * this.width) / width, (0.96 * this.height) / height, this.#closest ?? Infinity);
  }

  #moveTo([x, y]) {
    const { left, top, width, height } = this.#board;
    this.centre = [clamped(x, left, left + width), clamped(y, top - height, top)];
    this.#fitted = undefined;
  }
}

/** The part of a Plotly layout that makes a figure show what the camera sees. */
export function viewport(camera) {
  const [xaxis, yaxis] = camera.ranges().map((range) => ({ range, visible: false }));
  const { width, height } = camera;
  const margin = { l: 0, r: 0, t: 0, b: 0 };
  return { width, height, margin, xaxis, yaxis, paper_bgcolor: CLEAR, plot_bgcolor: CLEAR, showlegend: false };
}
