// Mouse and fingers: drag to pan, wheel or pinch to zoom, click or tap to pick. Plotly's own handling has no pinch.

import { distance } from "./geometry.js";

/** A press that wanders no farther than this is a click. */
export const SLIP_PIXELS = 6;
const WHEEL_LINE_PIXELS = 30;

/**
 * `moved()` follows each change to the camera. `point` and `pick` get a point of the board; `point` may get none.
 * `seize(press)` may take a press for something else, which then does not pan.
 */
export function listenToPointers(frame, camera, { moved, point, pick, seize }) {
  const pressed = new Map();
  let [dragged, seized] = [false, false];

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, place(event));
    dragged = pressed.size > 1;
    seized = !dragged && Boolean(seize?.(event));
  });

  frame.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), place(event)];
    if (!from) return point(camera.pointAt(event));
    dragged ||= distance(from, to) > SLIP_PIXELS;
    if (!dragged) return;
    pressed.set(event.pointerId, to);
    if (seized) return;
    const [, other] = [...pressed].find(([id]) => id !== event.pointerId) ?? [];
    if (other) pinch(camera, other, from, to);
    else camera.pan(to[0] - from[0], to[1] - from[1]);
    moved();
  });

  // On the click, not the release: a tap's click would otherwise land on whatever the pick had put under the finger.
  frame.addEventListener("click", (event) => dragged || pick(camera.pointAt(event), event.shiftKey));
  frame.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  frame.addEventListener("pointerleave", () => point());

  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PIXELS : 1);
    // A touchpad's pinch comes as small turns of the wheel with Ctrl held.
    camera.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 450)), camera.pointAt(event));
    moved();
  };
  frame.addEventListener("wheel", wheel, { passive: false });
}

const place = (event) => [event.clientX, event.clientY];

/** Zoom and pan for a finger that went `from` one place `to` another, while the other stood `still`. */
function pinch(camera, still, from, to) {
  const middle = { clientX: (still[0] + from[0]) / 2, clientY: (still[1] + from[1]) / 2 };
  camera.zoom(distance(still, to) / distance(still, from) || 1, camera.pointAt(middle));
  camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
}
