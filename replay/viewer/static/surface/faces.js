// Paints what a piece shows: its pictures and labels, or with none its name on a blank counter, and its marks.

import { element } from "../core/dom.js";
import { askFor, drawPicture, drawsFinally, picturesSettled } from "../core/pictures.js";
import { INK, PAPER } from "../map/picture.js";
import { around, moved, radians, turned, united } from "./boxes.js";

const BLANK = { side: 48, type: 9.5, lines: 4 };
/** A line of a blank counter: whole words up to nine letters, or else one long word. */
const LINE = /\S.{0,8}(?!\S)|\S{1,13}/gu;
const TAG = { colour: INK, background: "#ffd23f" };
const FONT = "Helvetica, Arial, sans-serif";
/** Text that would be smaller than this on the screen is left out. */
const LEAST_TYPE_PIXELS = 2.5;
/** A face's pictures may first arrive at the size that the map asked for, and only then at that of its own view. */
const MOST_REPAINTS = 2;

const extents = new WeakMap();

/** The box that a face covers, about the piece's centre. */
export function extentOf(face) {
  if (!extents.has(face)) extents.set(face, tagsOf(face).map(boxOf).reduce(united, artOf(face)));
  return extents.get(face);
}

function artOf({ images = [], angle }) {
  return turned(images.length ? images.map(boxOf).reduce(united) : around({ x: 0, y: 0 }, BLANK.side / 2), angle);
}

/** A face's marks, as labels that stand upright above it. */
function tagsOf(face) {
  if (!face.marks?.length) return [];
  const { left, top, right } = artOf(face);
  const [x, width] = [(left + right) / 2, right - left];
  const height = Math.max(width / 5, BLANK.type);
  return face.marks.map((text, row) => ({ text, x, y: top - (row + 0.5) * height, width, height, ...TAG }));
}

/** The box of the counter itself, without the labels and badges that stick out from it. */
export function bodyOf({ images = [], angle }) {
  const pictures = images.filter((image) => image.picture);
  const area = ({ width, height }) => width * height;
  const largest = Math.max(...pictures.map(area));
  const body = pictures.find((image) => area(image) > largest / 4);
  return artOf({ images: body ? [body] : images, angle });
}

function boxOf({ x = 0, y = 0, width, height, angle }) {
  return moved(turned(around({ x: 0, y: 0 }, width / 2, height / 2), angle), x, y);
}

/**
 * Paint a face about the context's origin, where one of its pixels covers `scale` of the canvas's.
 * Until one of its pictures has arrived, it is a blank counter.
 */
export function paintFace(context, face, scale) {
  within(context, face, () => {
    let painted = false;
    for (const image of face.images ?? []) {
      within(context, image, () => (painted = paintImage(context, image, scale) || painted));
    }
    if (!painted) paintBlank(context, face.name, scale);
  });
  for (const tag of tagsOf(face)) within(context, tag, () => paintLabel(context, tag, scale));
}

/** Ask for a face's pictures ahead of need. */
export function prefetch({ images = [] }, scale) {
  for (const { picture, width, height } of images) if (picture) askFor(picture, Math.max(width, height) * scale);
}

function paintImage(context, image, scale) {
  const { width, height } = image;
  if (image.picture) return drawPicture(context, image.picture, -width / 2, -height / 2, width, height, scale);
  paintLabel(context, image, scale);
  return true;
}

function within(context, { x = 0, y = 0, angle = 0 }, paint) {
  if (!x && !y && !angle) return paint();
  context.save();
  context.translate(x, y);
  context.rotate(radians(angle));
  paint();
  context.restore();
}

export function paintLabel(context, { text, width, height, colour, background }, scale) {
  if (background) {
    context.fillStyle = background;
    context.fillRect(-width / 2, -height / 2, width, height);
  }
  if (height * scale < LEAST_TYPE_PIXELS) return;
  setType(context, height, colour || INK);
  context.fillText(text, 0, 0.06 * height, width);
}

function paintBlank(context, name = "", scale) {
  const { side, type, lines } = BLANK;
  context.fillStyle = INK;
  context.fillRect(-side / 2, -side / 2, side, side);
  context.fillStyle = PAPER;
  context.fillRect(1 - side / 2, 1 - side / 2, side - 2, side - 2);
  if (type * scale < LEAST_TYPE_PIXELS) return;
  const rows = (name.match(LINE) ?? []).slice(0, lines);
  setType(context, type, INK);
  for (const [row, words] of rows.entries()) {
    context.fillText(words, 0, 1.1 * type * (row - (rows.length - 1) / 2), side - 5);
  }
}

function setType(context, size, fillStyle) {
  Object.assign(context, { font: `${size}px ${FONT}`, fillStyle, textAlign: "center", textBaseline: "middle" });
}

/** A face as an element, at its own size or within `most` pixels. It is painted once it comes into sight. */
export function faceView(face, most) {
  const { left, top, right, bottom } = extentOf(face);
  const shown = Math.min(most / Math.max(right - left, bottom - top), 1.25);
  const [width, height, scale] = [(right - left) * shown, (bottom - top) * shown, shown * devicePixelRatio];
  const canvas = element("canvas", { className: "face", role: "img", ariaLabel: face.name, width: 0, height: 0 });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });

  function paint() {
    [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * devicePixelRatio));
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    return drawsFinally(() => paintFace(context, face, scale));
  }

  async function paintUntilFinal() {
    for (let tries = 0; !paint() && tries < MOST_REPAINTS; tries++) await picturesSettled();
  }

  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    paintUntilFinal();
  });
  watcher.observe(canvas);
  return canvas;
}
