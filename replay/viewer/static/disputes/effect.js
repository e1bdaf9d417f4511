// What a remedy would do, in plain words, with each value that it would change.

import { element, fill } from "../core/dom.js";
import { gameRequest } from "../core/api.js";

const PARTIAL = "This game holds secrets that you have not seen. Whatever rests on them is left out.";

export class Effect {
  view = element("div", { className: "effect", ariaLive: "polite" });
  #asked = 0;

  clear() {
    this.#asked++;
    fill(this.view);
  }

  /** Show the effect of `remedy` as the game now stands. `by` is its proposer, if that is not the reader. */
  async show(remedy, by) {
    const asked = ++this.#asked;
    const query = new URLSearchParams(by ? { remedy, by } : { remedy });
    const shown = await gameRequest(`/remedy?${query}`).then(
      (effect) => effectView(effect, remedy),
      ({ message }) => element("p", {}, `The effect of “${remedy}” could not be fetched. ${message}`),
    );
    if (asked === this.#asked) fill(this.view, shown);
  }
}

function effectView({ text, changes, events, partial, refused }, remedy) {
  if (refused) return element("p", {}, `As the game stands, “${remedy}” would be refused. ${refused}`);
  return [
    element("p", {}, text ? `If granted: ${text}` : `The effect of “${remedy}” cannot be worked out for you.`),
    changes.length > 0 && changesView(changes),
    events.length > 0 && element("ul", { ariaLabel: "What would follow" }, events.map((event) => element("li", {}, event))),
    partial && element("p", { className: "hint" }, PARTIAL),
  ];
}

function changesView(changes) {
  const headings = ["What changes", "Now", "Would be"].map((heading) => element("th", { scope: "col" }, heading));
  const row = ({ what, before, after }) =>
    element("tr", {}, element("th", { scope: "row" }, what), element("td", {}, before), element("td", {}, after));
  const table = element("table", {}, element("tr", {}, headings), changes.map(row));
  return element("div", { className: "changes", tabIndex: 0 }, table);
}
