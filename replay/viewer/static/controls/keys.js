// The page's keys, and the list of them that `?` opens.

import { byId, element } from "../core/dom.js";

const FIELDS = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox]), dialog";
const SCROLLING = "#panes, #event, #left";
/** For some keys, the elements in which the key keeps its usual effect. */
const TAKEN = { Space: "button, summary, input, [role=button]", "↑": SCROLLING, "↓": SCROLLING };
const NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

const actions = new Map();

/** `keys` gives an action for each key, named as the list shows it: `←`, `Space`, `C`, `Shift+C`. */
export function bindKeys(purpose, keys) {
  for (const [name, action] of Object.entries(keys)) actions.set(name, action);
  listKeys(purpose, Object.keys(keys));
}

/** List keys that a part handles by itself. */
export function listKeys(purpose, names) {
  const caps = names.map((name) => element("kbd", {}, name));
  byId("key-list").append(element("tr", {}, element("th", {}, purpose), element("td", {}, caps)));
}

export function createKeys() {
  const list = byId("keys");
  bindKeys("List the keys", { "?": () => list.showModal() });
  byId("show-keys").addEventListener("click", () => list.showModal());
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const name = nameOf(event);
    const { target } = event;
    if (!actions.has(name) || target.closest(FIELDS) || (TAKEN[name] && target.closest(TAKEN[name]))) return;
    event.preventDefault();
    actions.get(name)();
  });
}

function nameOf({ key = "", shiftKey }) {
  const letter = /^[a-z]$/i.test(key);
  const name = NAMES[key] ?? (letter ? key.toUpperCase() : key);
  // Shift is ignored for punctuation, since keyboards differ in which signs need it.
  return shiftKey && (letter || key.length > 1) ? `Shift+${name}` : name;
}
