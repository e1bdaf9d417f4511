// Keeps the links of games created in this browser until the user puts them away, since the server gives them only once.

import { byId, element, fill } from "../core/dom.js";
import { button, copyable } from "../play/widgets.js";
import { browserStorage } from "../core/storage.js";

const ADVICE = "Open your own seat, and send any others their links. This browser keeps them until you put them away.";

/** `links` are pairs of a holder's name and its link. */
export function keepLinks(id, title, links) {
  browserStorage.set(`links:${id}`, { id, title, links, made: Date.now() });
}

export function dropLinks(id) {
  browserStorage.delete(`links:${id}`);
}

export function linkView([name, href]) {
  const view = copyable(name, href);
  view.append(element("a", { href, target: "_blank", className: "action", ariaLabel: `Open: ${name}` }, "Open"));
  return view;
}

function gameView({ id, title, links }, index) {
  const putAway = button("Put these links away", () => {
    if (!confirm("They cannot be shown again. Has each player got their link?")) return;
    dropLinks(id);
    showLinks();
  });
  const summary = element("summary", {}, title);
  const content = element("div", {}, element("p", {}, ADVICE), links.map(linkView), putAway);
  return element("details", { className: "sheet", open: index === 0 }, summary, content);
}

/** Show the kept links. The newest game comes first, and is unfolded. */
export function showLinks() {
  const games = browserStorage.all("links:").sort((one, other) => other.made - one.made);
  byId("to-send").hidden = !games.length;
  return fill(byId("links"), games.map(gameView));
}
