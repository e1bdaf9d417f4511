// On a phone the map stays in sight and the rest scrolls under it. This brings up the part that a tap has changed.

import { byId, onPhone } from "../core/dom.js";

export function createPhoneScrolling(page) {
  let changed;

  /** Waits for the tap to be handled, so that the last part to be named wins. */
  function bringUp(id) {
    changed = byId(id);
    requestAnimationFrame(() => onPhone() && changed.scrollIntoView({ block: "nearest" }));
  }

  // At the open table a tap opens the pieces' menu on the map itself.
  const whenPanelled = (id) => () => byId("table").matches(".playing") || bringUp(id);
  page.on("pick", whenPanelled("play"), { first: true });
  page.on("reveal", whenPanelled("tabbed"));
}
