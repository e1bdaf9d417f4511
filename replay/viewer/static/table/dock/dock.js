// The tools under the map, of which one is open at a time.

import { element } from "../../core/dom.js";
import { listenToTabs } from "../../core/tablist.js";

export class Dock {
  #tools;
  #tabs = element("div", { role: "tablist", ariaLabel: "Tools" });
  #pane = element("div", { role: "tabpanel" });

  /** `tools` gives each `{ view, show(answer) }` by its title. The first is open. */
  constructor(tools) {
    this.#tools = tools;
    const tab = (title) =>
      element("button", { role: "tab", value: title, onclick: (event) => this.#choose(title, event) }, title);
    this.#tabs.append(...Object.keys(tools).map(tab));
    this.#pane.append(...Object.values(tools).map(({ view }) => view));
    listenToTabs(this.#tabs);
    this.view = element("div", { id: "dock" }, this.#tabs, this.#pane);
    this.#open(Object.keys(tools)[0]);
  }

  show(answer) {
    for (const tool of Object.values(this.#tools)) tool.show?.(answer);
  }

  /** A mouse's click goes on to the tool's field. The arrow keys stay among the tabs, and a phone's keyboard would hide the map. */
  #choose(title, { pointerType }) {
    this.#open(title);
    if (pointerType === "mouse") this.#tools[title].view.querySelector("input:not(.short)")?.focus();
  }

  #open(title) {
    this.#pane.ariaLabel = title;
    for (const tab of this.#tabs.children) {
      const chosen = tab.value === title;
      Object.assign(tab, { ariaSelected: chosen, tabIndex: chosen ? 0 : -1 });
      this.#tools[tab.value].view.hidden = !chosen;
    }
  }
}
