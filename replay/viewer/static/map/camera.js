// Which part of the board is in view. It belongs to the reader: no step changes it.

import { bounds } from "./geometry.js";

export class Camera {
  centre = [0, 0];
  /** Pixels to one unit of the board. */
  scale = 1;

  constructor(frame) {
    this.frame = frame;
    this.measure();
  }

  measure() {
    this.width = this.frame.clientWidth;
    this.height = this.frame.clientHeight;
  }

  fit(points) {
    const { centre, width, height } = bounds(points);
    this.centre = centre;
    this.scale = 0.97 * Math.min(this.width / width, this.height / height);
  }

  /** Take up the ranges to which the reader has dragged or scrolled the axes. */
  follow([left, right], [bottom, top]) {
    const scale = this.width / (right - left);
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    if (Math.abs(scale / this.scale - 1) > 1e-6) this.scale = scale;
  }

  ranges() {
    return [this.width, this.height].map((pixels, axis) => {
      const half = pixels / this.scale / 2;
      return [this.centre[axis] - half, this.centre[axis] + half];
    });
  }

  /** The point of the board under a pointer. */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    const [[west], [, north]] = this.ranges();
    return [west + (clientX - left) / this.scale, north - (clientY - top) / this.scale];
  }
}
