// The small maps on cards. Each is fetched when its card comes near the screen, and only one at a time, since the
// server may have to draw it.

import { element } from "../core/dom.js";
import { requestFile } from "../core/api.js";

const rows = new WeakMap();
const addresses = new Map();
const controllers = new Map();
let fetching = Promise.resolve();

const nearScreen = new IntersectionObserver(
  (sightings) => {
    for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
      nearScreen.unobserve(target);
      // A card without its map still opens its game, so a failure only leaves the frame empty.
      fetching = fetching.then(() => load(target, rows.get(target))).catch(() => {});
    }
  },
  { rootMargin: "300px" },
);

async function load(frame, { id, token }) {
  // A card that is drawn again while it waits has its game in the queue twice.
  if (!addresses.has(id)) {
    // A plain image would send no token.
    const options = { token, signal: controllers.get(id).signal };
    addresses.set(id, URL.createObjectURL(await requestFile(`/games/${encodeURIComponent(id)}/thumbnail`, options)));
  }
  show(frame, id);
}

const show = (frame, id) => frame.append(element("img", { src: addresses.get(id), alt: "" }));

export function thumbnailView(row) {
  const frame = element("span", { className: "thumbnail" });
  rows.set(frame, row);
  if (!controllers.has(row.id)) controllers.set(row.id, new AbortController());
  if (addresses.has(row.id)) show(frame, row.id);
  else nearScreen.observe(frame);
  return frame;
}

/** Stop fetching the map of a game that is about to be deleted, whether it is on its way or still in the queue. */
export const cancelThumbnail = (id) => controllers.get(id).abort();
