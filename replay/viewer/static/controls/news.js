// Tracks the events that the reader has not seen, opens the page at the first, and offers to play them.

import { byId, counted } from "../core/dom.js";
import { browserStorage } from "../core/storage.js";
import { SET_UP } from "../core/timeline.js";

const seenKey = ({ replay, seat }) => `seen:${replay.id}:${seat}`;

/** Where the page opens when its address does not say. */
export function openingPosition(page) {
  const { timeline } = page;
  const setUp = page.replay.table_side ? timeline.setUp : SET_UP;
  if (!page.seat) return setUp;
  const seen = lastSeen(page);
  // Skip to the end if only joins and bookkeeping are new, so that the player can move at once.
  const matters = (at) => !timeline.isQuiet(at) && timeline.frame(at).kind !== "table";
  if (!timeline.seek(Math.max(seen, setUp), 1, matters)) return timeline.last;
  return Math.max(seen + 1, setUp);
}

function lastSeen(page) {
  const { timeline, seat } = page;
  if (!seat) return timeline.last;
  // A player has seen their own last order, even if they gave it in another browser.
  const own = (at) => timeline.isChoice(at) && timeline.frame(at).author === seat;
  const ordered = timeline.seek(timeline.last + 1, -1, own) ?? SET_UP - 1;
  return Math.min(Math.max(Number(browserStorage.get(seenKey(page))) || 0, ordered), timeline.last);
}

export function createNews(page) {
  const { timeline } = page;
  let seen = lastSeen(page);

  function show() {
    byId("news").hidden = seen === timeline.last;
    byId("news-count").textContent = counted(timeline.last - seen, "new event");
  }

  page.on("position", (position) => {
    if (position > seen) {
      seen = position;
      if (page.seat) browserStorage.set(seenKey(page), seen);
    }
    show();
  });
  page.on("grown", show);
  byId("catch-up").addEventListener("click", () => page.go(timeline.last));
  byId("watch").addEventListener("click", () => {
    if (page.position < seen) page.go(seen + 1);
    page.emit("autoplay");
    byId("autoplay").focus({ preventScroll: true });
  });
}
