// A tab for each surface, above the map.

import { byId, element, fill } from "../core/dom.js";
import { listenToTabs } from "../core/tablist.js";

export class SurfaceTabs {
  #strip = element("div", { id: "surfaces", role: "tablist", ariaLabel: "Maps" });
  #choose;
  #drawn;

  constructor(choose) {
    this.#choose = choose;
    byId("board").prepend(this.#strip);
    listenToTabs(this.#strip);
    new ResizeObserver(() => this.#scrollToChosen()).observe(this.#strip);
  }

  /** `touched` holds the names of the surfaces on which this event did something. */
  show(names, shown, touched) {
    const strip = this.#strip;
    if (this.#drawn !== JSON.stringify(names)) {
      this.#drawn = JSON.stringify(names);
      fill(strip, names.map((name) => this.#tab(name))).hidden = names.length < 2;
    }
    for (const tab of strip.children) {
      const chosen = tab.value === shown;
      tab.classList.toggle("eventful", touched.has(tab.value));
      if (tab.ariaSelected === String(chosen)) continue;
      Object.assign(tab, { ariaSelected: chosen, tabIndex: chosen ? 0 : -1 });
      if (chosen) requestAnimationFrame(() => this.#scrollToChosen());
    }
  }

  /** Not `scrollIntoView`, which on a phone would pull the page away from the log. */
  #scrollToChosen() {
    const [strip, tab] = [this.#strip, this.#strip.querySelector("[aria-selected=true]")];
    if (!tab) return;
    strip.scrollTo(tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2, tab.offsetTop - tab.offsetHeight);
  }

  #tab(name) {
    const onclick = () => this.#choose(name);
    return element("button", { role: "tab", value: name, title: name, onclick }, name || "Map");
  }
}
