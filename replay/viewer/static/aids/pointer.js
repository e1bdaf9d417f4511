// What the trays and the brush share: the area under a pointer, and a label that travels with it.

import { byId, element, fill } from "../core/dom.js";

/** The area of the map under a pointer, unless the pointer is off the map or on something that lies over it. */
export function areaUnder(page, { clientX, clientY }) {
  const onMap = byId("map").contains(document.elementFromPoint(clientX, clientY));
  return onMap ? page.under({ clientX, clientY }).area : undefined;
}

export class PointerLabel {
  #view = element("div", { className: "pointer-label" });

  show({ clientX, clientY }, ...parts) {
    Object.assign(fill(this.#view, parts).style, { left: `${clientX}px`, top: `${clientY}px` });
    if (!this.#view.isConnected) document.body.append(this.#view);
  }

  hide() {
    this.#view.remove();
  }
}
