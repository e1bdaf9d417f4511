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
/** The pixels of earlier views' overviews are dropped past 32 MB, and of any not drawn for a while past 96 MB. */
const [AMPLE_PIXELS, MOST_PIXELS] = [8e6, 24e6];
/** An overview is not halved to below this side, which would save little and have to be undone at each zoom. */
const LEAST_SIDE = 40;
const IN_USE_MS = 5000;
const RETRY_MS = 5000;

const embedded = offline && JSON.parse(document.getElementById("replay-pictures")?.textContent ?? "{}");
/**
 * Each picture by name, halved by the server until it fits in one tile, which is at level `top`. `width` and `height`
 * are its full size. Its `file` is kept, and is decoded to an `image` that is only as large as the longest `side` asked for.
 */
const overviews = new Map();
/** By "name/level/column/row", from the least recently drawn. Null until it has arrived. */
const tiles = new Map();
const listeners = [];
const underWay = new Set();
const tilesInView = new Set();
let viewBegan = 0;
let overviewPixels = 0;
let wanted = [];
/** How many times a picture or tile has been drawn before it had arrived, or less sharply than it will be. */
let makeshifts = 0;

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

/** Call `draw`, and say whether all the art that it drew is final, so that `onPictures` need not have it drawn again. */
export function drawsFinally(draw) {
  const before = makeshifts;
  draw();
  return makeshifts === before;
}

/** Ask for a picture whose longer side is to cover so many pixels. Gives its overview as it is now. */
export function askFor(name, side) {
  if (!overviews.has(name)) overviews.set(name, { name, side: 0, enoughFor: -1, loading: false });
  const overview = overviews.get(name);
  overview.used = performance.now();
  if (side <= overview.enoughFor) return overview;
  makeshifts++;
  overview.side = Math.max(overview.side, side);
  if (!overview.loading && wanted.push(overview) === 1) track(Promise.resolve().then(loadWanted));
  overview.loading = true;
  return overview;
}

/**
 * Draw a picture in a box, under the pen's transform, and say whether it has arrived. Of a large one only the part
 * on the canvas is drawn, from coarser tiles until the fine ones arrive. `scale` is that of the transform, if it is known.
 */
export function drawPicture(pen, name, x, y, width, height, scale = Infinity) {
  const whole = askFor(name, Math.max(width, height) * scale);
  if (!whole.image) return false;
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
  if (!tiles.has(key)) track(loadTile(name, place).catch(() => retryLater(() => tiles.delete(key))));
  const image = tiles.get(key) ?? null;
  tiles.delete(key);
  tiles.set(key, image);
  tilesInView.add(key);
  if (!image) makeshifts++;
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
  const load = (some, loading) => track(loading.catch(() => retryLater(() => some.forEach((one) => (one.loading = false)))));
  const [here, absent] = [wanted.filter(({ file }) => file), wanted.filter(({ file }) => !file)];
  wanted = [];
  load(here, Promise.all(here.map(decode)));
  // Sorted, so that the same position makes the same requests, which the browser then answers from its cache.
  absent.sort((one, other) => (one.name < other.name ? -1 : 1));
  while (absent.length) {
    const batch = absent.splice(0, BATCH);
    load(batch, loadOverviews(batch));
  }
}

async function loadOverviews(batch) {
  const query = batch.map(({ name }) => name.slice(0, DIGITS)).join(",");
  const { pictures, more } = offline ? { pictures: embedded } : await gameRequest(`/pictures?names=${query}`);
  const decoded = batch.filter(({ name }) => name in pictures).map((overview) => {
    const { width, height, level, finest = 0, content } = pictures[overview.name];
    return decode(Object.assign(overview, { width, height, top: level, finest, file: fileOf(content) }));
  });
  await Promise.all([...decoded, more && loadOverviews(batch.filter(({ file }) => !file))]);
}

async function decode(overview) {
  const { file, width, height, top, side } = overview;
  const longest = Math.max(width, height);
  const shrink = top ? 1 : 2 ** Math.max(Math.floor(Math.log2(longest / Math.max(side, LEAST_SIDE))), 0);
  const size = { resizeWidth: Math.ceil(width / shrink), resizeHeight: Math.ceil(height / shrink), resizeQuality: "medium" };
  const image = await createImageBitmap(file, shrink > 1 ? size : {});
  dropImage(overview);
  overviewPixels += image.width * image.height;
  Object.assign(overview, { image, enoughFor: shrink > 1 ? longest / shrink : Infinity, loading: false, used: performance.now() });
}

function trimOverviews() {
  const idleSince = performance.now() - IN_USE_MS;
  const isSpare = ({ used }) =>
    (overviewPixels > AMPLE_PIXELS && used < viewBegan) || (overviewPixels > MOST_PIXELS && used < idleSince);
  const spare = [...overviews.values()].filter((overview) => overview.image && isSpare(overview));
  for (const overview of spare.sort((one, other) => one.used - other.used)) {
    if (!isSpare(overview)) break;
    dropImage(overview);
  }
}

function dropImage(overview) {
  const { image } = overview;
  Object.assign(overview, { image: undefined, side: 0, enoughFor: -1 });
  overviewPixels -= image ? image.width * image.height : 0;
  image?.close();
}

function fileOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes], { type: "image/webp" });
}

/** After a wait, `forget` that some art was asked for, so that whoever still draws it asks again. */
function retryLater(forget) {
  setTimeout(() => {
    forget();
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
