// The tabs beside the map. `page.emit("reveal", id)` opens one.

import { byId, element } from "../core/dom.js";
import { listenToTabs } from "../core/tablist.js";

/** Give `content` a tab, named by its id and `aria-label`. The tab is offered while `content` is not `hidden`. */
export function addTab(page, content) {
  const { id } = content;
  const tab = element("button", { id: `tab-${id}`, role: "tab", onclick: () => page.emit("reveal", id) });
  const pane = element("div", { id: `pane-${id}`, role: "tabpanel", tabIndex: 0 }, content);
  tab.setAttribute("aria-controls", pane.id);
  pane.setAttribute("aria-labelledby", tab.id);
  byId("tabs").append(tab);
  byId("panes").append(pane);

  function select(chosen) {
    Object.assign(tab, { ariaSelected: String(chosen), tabIndex: chosen ? 0 : -1 });
    pane.hidden = !chosen;
  }

  function offer() {
    Object.assign(tab, { textContent: content.ariaLabel, hidden: content.hidden });
    if (!content.hidden || pane.hidden) return;
    const focused = pane.contains(document.activeElement);
    offered()[0].click();
    if (focused) offered()[0].focus();
  }

  select(byId("tabs").children.length === 1);
  offer();
  new MutationObserver(offer).observe(content, { attributeFilter: ["hidden", "aria-label"] });
  page.on("reveal", (wanted) => select(wanted === id));
}

export function createTabs(page) {
  for (const content of [...byId("panes").children]) addTab(page, content);
  listenToTabs(byId("tabs"));
}

/** Open the tab that `?tab=ID` names, if it is offered, and take that out of the address. */
export function openAddressedTab(page) {
  const url = new URL(location.href);
  const id = url.searchParams.get("tab");
  if (!id) return;
  if (offered().includes(byId(`tab-${id}`))) page.emit("reveal", id);
  url.searchParams.delete("tab");
  history.replaceState(null, "", url);
}

function offered() {
  return [...byId("tabs").children].filter((tab) => !tab.hidden);
}
