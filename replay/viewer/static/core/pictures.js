// The art of maps and pieces: fetching it in batches, keeping it, and drawing it as sharply as a canvas needs.
//
// Nothing here waits. What has not arrived is asked for, and `onPictures` says when to draw again.

import { gameFile, gameRequest, offline } from "./api.js";

/** A tile's side in pixels, as in `replay/pictures/raster.py`. */
const TILE = 512;
/** A request names pictures by their first digits, and so many at a time, to keep its address under 8 kB. */
const DIGITS = 16;
const BATCH = 400;
/** So many tiles are kept besides those of the view. Each takes a megabyte once it is decoded. */
const SPARE_TILES = 16;
/** Overviews of earlier views are dropped past 24 MB, and any that has not been drawn for a while past 96 MB. */
const [AMPLE_PIXELS, MOST_PIXELS] = [6e6, 24e6];
const IN_USE_MS = 5000;
const RETRY_MS = 5000;

const embedded = offline && JSON.parse(document.getElementById("replay-pictures")?.textContent ?? "{}");
/** By name, and by "name/level/column/row" from the least recently drawn. Null until it has arrived. */
const overviews = new Map();
const tiles = new Map();
const listeners = [];
const underWay = new Set();
const tilesInView = new Set();
let viewBegan = 0;
let overviewPixels = 0;
let wanted = [];

/** Call `listener` whenever more art has arrived. It may be called many times in a frame. */
export function onPictures(listener) {
  listeners.push(listener);
}

/** Say that the map is about to be painted afresh, so that art which it does not draw again may be dropped. */
export function beginView() {
  viewBegan = performance.now();
  tilesInView.clear();
}

/** Resolves once all that has been asked for has arrived or failed. */
export async function picturesSettled() {
  while (underWay.size) await Promise.all(underWay);
}

/**
 * A picture as `{ image, width, height }`, or null if it has not arrived. `width` and `height` are its full size.
 * `image` is an ImageBitmap of all of it, which is halved until it fits in one tile.
 */
export function picture(name) {
  if (!overviews.has(name)) {
    overviews.set(name, null);
    if (wanted.push(name) === 1) track(Promise.resolve().then(loadWanted));
  }
  const overview = overviews.get(name);
  if (overview) overview.used = performance.now();
  return overview;
}

/**
 * Draw a picture in a box, under the pen's transform, and say whether it has arrived. Of a large one only the part
 * on the canvas is drawn, from coarser tiles until the fine ones arrive.
 */
export function drawPicture(pen, name, x, y, width, height) {
  const whole = picture(name);
  if (!whole) return false;
  if (whole.top === 0) pen.drawImage(whole.image, x, y, width, height);
  else {
    pen.save();
    pen.transform(width / whole.width, 0, 0, height / whole.height, x, y);
    drawTiles(pen, name, whole);
    pen.restore();
  }
  return true;
}

/** Draw what shows of a picture whose own pixels are the pen's units. */
function drawTiles(pen, name, whole) {
  const transform = pen.getTransform();
  const scale = Math.hypot(transform.a, transform.b);
  const level = Math.min(Math.max(Math.floor(0.25 - Math.log2(scale)), whole.finest), whole.top);
  const side = TILE * 2 ** level;
  const { width, height } = pen.canvas;
  const inverse = transform.inverse();
  const corners = [0, width].flatMap((x) => [0, height].map((y) => inverse.transformPoint({ x, y })));
  const span = (axis, length) => {
    const ends = corners.map((corner) => corner[axis]);
    return [Math.floor(Math.max(Math.min(...ends), 0) / side), Math.min(Math.max(...ends), length) / side];
  };
  const [[firstColumn, columns], [firstRow, rows]] = [span("x", whole.width), span("y", whole.height)];
  for (let row = firstRow; row < rows; row++) {
    for (let column = firstColumn; column < columns; column++) {
      const [left, top] = [column * side, row * side];
      const [across, down] = [Math.min(side, whole.width - left), Math.min(side, whole.height - top)];
      const [image, shrink] = sharpest(name, whole, level, column, row);
      const source = [(left / shrink) % TILE, (top / shrink) % TILE, across / shrink, down / shrink];
      pen.drawImage(image, ...source, ...seamless(transform, left, top, across, down));
    }
  }
}

/** A tile's box, moved to whole pixels of the canvas so that no seam shows. A turned one overlaps the next instead. */
function seamless({ a, b, d, e, f }, left, top, across, down) {
  if (Math.abs(b) > 1e-9) return [left, top, ...[across, down].map((side) => side + 1 / Math.hypot(a, b))];
  const [x, right] = [left, left + across].map((edge) => (Math.round(a * edge + e) - e) / a);
  const [y, bottom] = [top, top + down].map((edge) => (Math.round(d * edge + f) - f) / d);
  return [x, y, right - x, bottom - y];
}

/** A tile, or else the finest that has arrived of those that cover it, with the factor by which it is shrunk. */
function sharpest(name, whole, level, column, row) {
  for (let at = level; at < whole.top; at++) {
    const place = `${at}/${column >> (at - level)}/${row >> (at - level)}`;
    const image = at === level ? tile(name, place) : tiles.get(`${name}/${place}`);
    if (image) return [image, 2 ** at];
  }
  return [whole.image, 2 ** whole.top];
}

function tile(name, place) {
  const key = `${name}/${place}`;
  if (!tiles.has(key)) track(loadTile(name, place).catch(() => retryLater(tiles, [key])));
  const image = tiles.get(key) ?? null;
  tiles.delete(key);
  tiles.set(key, image);
  tilesInView.add(key);
  return image;
}

async function loadTile(name, place) {
  const file = offline ? fileOf(embedded[name].tiles[place]) : await gameFile(`/pictures/${name}/${place}`);
  tiles.set(`${name}/${place}`, await createImageBitmap(file));
  const spare = [...tiles].filter(([key, image]) => image && !tilesInView.has(key));
  for (const [key, image] of spare.slice(0, -SPARE_TILES)) {
    image.close();
    tiles.delete(key);
  }
}

function loadWanted() {
  trimOverviews();
  // Sorted, so that the same position makes the same requests, which the browser then answers from its cache.
  const names = wanted.sort();
  wanted = [];
  while (names.length) {
    const batch = names.splice(0, BATCH);
    track(loadOverviews(batch).catch(() => retryLater(overviews, batch)));
  }
}

async function loadOverviews(names) {
  const query = names.map((name) => name.slice(0, DIGITS)).join(",");
  const { pictures, more } = offline ? { pictures: embedded } : await gameRequest(`/pictures?names=${query}`);
  const decoded = names.filter((name) => name in pictures).map((name) => keep(name, pictures[name]));
  await Promise.all([...decoded, more && loadOverviews(names.filter((name) => !(name in pictures)))]);
}

function trimOverviews() {
  const idleSince = performance.now() - IN_USE_MS;
  const isSpare = ({ used }) =>
    (overviewPixels > AMPLE_PIXELS && used < viewBegan) || (overviewPixels > MOST_PIXELS && used < idleSince);
  const spare = [...overviews].filter(([, overview]) => overview && isSpare(overview));
  for (const [name, { image, used }] of spare.sort(([, one], [, other]) => one.used - other.used)) {
    if (!isSpare({ used })) break;
    overviewPixels -= image.width * image.height;
    image.close();
    overviews.delete(name);
  }
}

async function keep(name, { width, height, level, finest = 0, content }) {
  const image = await createImageBitmap(fileOf(content));
  overviewPixels += image.width * image.height;
  overviews.set(name, { image, width, height, top: level, finest, used: performance.now() });
}

function fileOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes], { type: "image/webp" });
}

/** Forget that these were asked for, so that whoever still draws them asks again. */
function retryLater(cache, keys) {
  setTimeout(() => {
    keys.filter((key) => !cache.get(key)).forEach((key) => cache.delete(key));
    announce();
  }, RETRY_MS);
}

function track(loading) {
  const done = loading.then(() => {
    underWay.delete(done);
    announce();
  });
  underWay.add(done);
}

function announce() {
  listeners.forEach((listener) => listener());
}
