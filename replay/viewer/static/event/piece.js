// For Details: a piece on a surface, as it lies now and through the whole game.

import { capitalised, element } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { samePoint } from "../core/tabletop.js";
import { faceView } from "../surface/faces.js";

const PORTRAIT_PIXELS = 72;

const placeName = ({ at }) => (at === "offboard" ? "" : at.trim());

/** A spot in words. Its surface is named unless that is the same as the `other` spot's. */
function where(spot, other) {
  const place = placeName(spot);
  if (spot.surface === other?.surface || place.includes(spot.surface)) return place;
  return place ? `${place} (${spot.surface})` : spot.surface;
}

export function pieceView(page, id, face, spot) {
  const shown = face ?? page.timeline.history(id).at(0)?.face;
  const marks = [...(face?.marks ?? []), ...(face?.masked ? ["face down"] : [])];
  const locate = { className: "pick", title: "Show it on the map", onclick: () => page.emit("locate", id) };
  return [
    shown && element("span", { className: "real-portrait" }, faceView(shown, PORTRAIT_PIXELS)),
    element("h2", {}, shown?.name.trim() || "A piece with no name"),
    element("p", {}, capitalised(marks.join(" · "))),
    element("p", {}, spot ? element("button", locate, where(spot)) : "Not on the table"),
  ];
}

/** Each is `{ position, view }`. The first of each turn comes under the turn's name. */
export function historyLines(page, id) {
  const { timeline } = page;
  return timeline.history(id).map((now, index, all) => {
    const { position } = now;
    const [{ player }, turn] = [timeline.frame(position), timeline.turnAt(position)];
    const words = element("span", {}, deed(all[index - 1], now), player && element("cite", {}, player));
    const begins = Boolean(turn.label) && turn.first > (all[index - 1]?.position ?? 0);
    const link = positionLink(page, position, element("span", { className: "when" }, position), words);
    return { position, view: element("li", {}, begins && element("h4", {}, turn.label), link) };
  });
}

function deed(was, { face, spot }) {
  if (!spot) return "Removed.";
  if (!was?.spot) return `Placed ${placeName(spot) ? "at" : "on"} ${where(spot)}.`;
  const moved = !samePoint(was.spot, spot) && moveWords(where(was.spot, spot), where(spot, was.spot));
  return [moved, changeWords(was.face, face)].filter(Boolean).join(" ") || "Changed how it looks.";
}

function moveWords(from, to) {
  if (from === to) return to ? `Moved within ${to}.` : "Moved.";
  return `Moved${from && ` from ${from}`}${to && ` to ${to}`}.`;
}

function changeWords(was, now) {
  if (was.masked !== now.masked) return now.masked ? "Turned face down." : "Turned face up.";
  if (was.name !== now.name) return `Became ${now.name.trim() || "nameless"}.`;
  if (String(was.marks) !== String(now.marks)) return now.marks.length ? `Marked ${now.marks.join(", ")}.` : "Unmarked.";
  return was.angle !== now.angle && "Rotated.";
}
