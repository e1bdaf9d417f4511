// The two canvases under the figure, for the ground and the counters. A step repaints only what it changed.

import { element } from "../core/dom.js";
import { beginView, drawPicture, drawsFinally, onPictures } from "../core/pictures.js";
import { common, grown, meet, united } from "./boxes.js";
import { paintFace, paintLabel } from "./faces.js";

/** Past so many separate patches, it is quicker to paint everything. */
const MOST_PATCHES = 12;
/** Pictures that arrive within so long of one another are painted together. */
const GATHER_MILLISECONDS = 50;
const PLAIN_GROUND = "#e9e2cc";
const LABEL_HEIGHT = 16;
const GHOST_OPACITY = 0.55;

export class Painter {
  #ground = layer("ground");
  #pieces = layer("pieces");
  /** The box of the surface that the canvases show, and the `scale` from its pixels to theirs. */
  #view = {};
  #counters;
  #ghosts = [];
  /** The boxes of the counters that were painted before all their art had arrived, and whether the ground's had. */
  #unfinished = new Set();
  #groundFinished = true;
  #finishing;

  constructor(frame) {
    frame.append(this.#ground.canvas, this.#pieces.canvas);
    onPictures(() => (this.#finishing ??= this.#counters && setTimeout(() => this.#finish(), GATHER_MILLISECONDS)));
  }

  /** Show `Counters`, of which the `changed` boxes differ from last time. `ghosts` are counters to show faintly. */
  paint(camera, counters, changed, ghosts = []) {
    const view = viewOf(camera);
    const same = counters === this.#counters && Object.keys(view).every((key) => view[key] === this.#view[key]);
    const boxes = [...changed, ...[...this.#ghosts, ...ghosts].map(({ box }) => box)];
    [this.#view, this.#counters, this.#ghosts] = [view, counters, ghosts];
    if (!same) {
      beginView();
      for (const { canvas } of [this.#ground, this.#pieces]) resize(canvas, camera);
      this.#unfinished.clear();
      this.#paintGround();
    }
    this.#paintPieces(same ? boxes : [view]);
  }

  #paintGround() {
    this.#groundFinished = drawsFinally(() => this.#paintLayers());
  }

  #paintLayers() {
    const [context, view, { surface }] = [this.#ground, this.#view, this.#counters];
    context.reset();
    for (const { x = 0, y = 0, width, height, ...layer } of surface.layers?.length ? surface.layers : [surface]) {
      if (!meet(view, { left: x, top: y, right: x + width, bottom: y + height })) continue;
      const scale = layer.upside_down ? -view.scale : view.scale;
      const centre = [x + width / 2 - view.left, y + height / 2 - view.top].map((length) => length * view.scale);
      const box = [-width / 2, -height / 2, width, height];
      context.setTransform(scale, 0, 0, scale, ...centre);
      context.fillStyle = layer.colour || PLAIN_GROUND;
      context.fillRect(...box);
      if (layer.picture) drawPicture(context, layer.picture, ...box);
      if (!layer.label) continue;
      context.translate(0, LABEL_HEIGHT - height / 2);
      paintLabel(context, { text: layer.label, width: width - LABEL_HEIGHT, height: LABEL_HEIGHT }, view.scale);
    }
  }

  #paintPieces(changed) {
    const patches = patchesOver(changed.filter((box) => meet(box, this.#view)));
    for (const patch of patches.length > MOST_PATCHES ? [this.#view] : patches) this.#paintPatch(patch);
  }

  #paintPatch(patch) {
    const [context, { left, top, scale }, pixels] = [this.#pieces, this.#view, wholePixels(patch, this.#view)];
    context.save();
    context.beginPath();
    context.rect(...pixels);
    context.clip();
    context.clearRect(...pixels);
    context.imageSmoothingQuality = "medium";
    const paint = ({ face, x, y, box }) => {
      context.setTransform(scale, 0, 0, scale, (x - left) * scale, (y - top) * scale);
      if (!drawsFinally(() => paintFace(context, face, scale))) this.#unfinished.add(box);
    };
    this.#counters.within(grown(common(patch, this.#view), 3 / scale)).forEach(paint);
    context.globalAlpha = GHOST_OPACITY;
    this.#ghosts.forEach(paint);
    context.restore();
  }

  #finish() {
    const boxes = [...this.#unfinished];
    this.#finishing = undefined;
    this.#unfinished.clear();
    if (!this.#groundFinished) this.#paintGround();
    this.#paintPieces(boxes);
  }
}

/** Fewer boxes that cover these. A canvas clips to one rectangle far more quickly than to the outline of many. */
function patchesOver(boxes) {
  const patches = [];
  for (const box of boxes) {
    const index = patches.findIndex((patch) => meet(patch, box));
    if (index < 0) patches.push(box);
    else patches[index] = united(patches[index], box);
  }
  return patches;
}

function layer(className) {
  return element("canvas", { className }).getContext("2d");
}

function resize(canvas, camera) {
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function viewOf(camera) {
  const [[left, right], [south, north]] = camera.ranges();
  return { left, right, top: -north, bottom: -south, scale: camera.scale * devicePixelRatio };
}

/** A rectangle of the canvas that holds a box, with the pixel into which its edges blur. */
function wholePixels(box, { left, top, scale }) {
  const [x, y] = [Math.floor((box.left - left) * scale) - 1, Math.floor((box.top - top) * scale) - 1];
  return [x, y, Math.ceil((box.right - left) * scale) + 1 - x, Math.ceil((box.bottom - top) * scale) + 1 - y];
}
