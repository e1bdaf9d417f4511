// Follows one press of a mouse or a finger, on the map or on a piece beside it.

import { element } from "../core/dom.js";
import { SLIP_PIXELS } from "../map/gestures.js";
import { faceView } from "../surface/faces.js";

/**
 * `begin()` is called once the press has become a drag, and then `move(event)` until `drop(event)`.
 * A second finger, or the browser taking the press for scrolling, calls `cancel()` instead.
 */
export function followDrag(press, { begin, move, drop, cancel }) {
  const listening = new AbortController();
  let begun = false;
  const on = (name, listener) => addEventListener(name, listener, { signal: listening.signal, capture: true });
  const ending = (end) => (event) => {
    listening.abort();
    if (begun) end(event);
  };
  on("pointermove", (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (!begun && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= SLIP_PIXELS) return;
    if (!begun) begin();
    begun = true;
    move(event);
  });
  on("pointerup", ending(drop));
  on("pointercancel", ending(cancel));
  on("pointerdown", ending(cancel));
}

/** A piece as a button, which can also be dragged onto the map. */
export function pieceButton(handling, piece, pixels, properties, ...children) {
  const { id, face } = piece;
  const name = face.name || id;
  const onpointerdown = (event) => event.button === 0 && handling.dragIn(event, piece);
  const picture = Object.assign(faceView(face, pixels), { ariaHidden: "true" });
  const own = { type: "button", className: "loose", value: id, title: name, ariaLabel: name, onpointerdown };
  return element("button", { ...own, ...properties }, picture, children);
}
