// Every remark, in the order of the game. Each leads to its position, and its author can edit or withdraw it.

import { byId, element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { button } from "../play/widgets.js";
import { isPlaced } from "../core/timeline.js";
import { KINDS, nounOf } from "./kinds.js";
import { mayChange, remarkView } from "./remarks.js";

const RANKS = { signature: -5, date: -4, title: -3, introduction: -2, plan: -1, conclusion: 2 ** 31, postmortem: 2 ** 32 };
const rank = (remark) => RANKS[remark.kind] ?? remark.at;

export class RemarkList {
  #page;
  #entries = element("ul", { id: "remarks" });
  #only = element("input", { type: "checkbox", onchange: () => this.draw() });
  /** Set once the visitor is known to be an author. */
  writer;

  constructor(page) {
    this.#page = page;
    const heading = [element("h3", {}, "All entries"), element("label", {}, this.#only, " Bookmarks only")];
    this.view = element("div", {}, element("div", { className: "row spread" }, heading), this.#entries);
    page.on("position", () => this.#mark());
    page.on("annotated", () => this.draw());
    this.draw();
  }

  draw() {
    const only = this.#only.checked;
    const wanted = this.#page.timeline.commentary.filter(({ kind }) => !only || kind === "bookmark");
    const entries = wanted.sort((one, other) => rank(one) - rank(other)).map((remark) => this.#entry(remark));
    const focused = this.#entries.contains(document.activeElement);
    const none = element("li", {}, only ? "There are no bookmarks." : "Nothing has been written yet.");
    fill(this.#entries, entries.length ? entries : none);
    if (focused) byId("pane-notes").focus({ preventScroll: true });
    this.#mark();
  }

  #mark() {
    for (const entry of this.#entries.children) {
      entry.classList.toggle("here", Number(entry.dataset.at) === this.#page.position);
    }
  }

  #entry(remark) {
    const own = this.writer && mayChange(this.writer.author, remark);
    const head = element("div", { className: "row" }, this.#place(remark), own ? this.#actions(remark) : null);
    const entry = element("li", {}, head, remarkView(remark));
    Object.assign(entry.dataset, { kind: remark.kind }, isPlaced(remark) && { at: remark.at });
    return entry;
  }

  #place(remark) {
    const page = this.#page;
    const { kind, at, data } = remark;
    const whose = KINDS[kind]?.forEachSide ? data.id : kind === "signature" ? "An author" : "The report";
    if (!isPlaced(remark)) return element("span", { className: "place" }, `${whose}’s ${nounOf(kind)}`);
    const { text } = page.timeline.frame(at);
    const link = positionLink(page, at, element("b", {}, at), " ", text);
    if (kind === "view") link.addEventListener("click", () => page.emit("frame", data.areas));
    return Object.assign(link, { className: "place", title: text });
  }

  #actions(remark) {
    const actions = element("span", { className: "row" });
    const offer = () =>
      fill(actions, remark.kind in KINDS && button("Edit", () => this.writer.edit(remark)), button("Withdraw", ask));
    const ask = () => {
      const keep = button("Keep", () => offer().lastChild.focus());
      fill(actions, button("Yes, withdraw", () => this.writer.withdraw(remark), "primary"), keep);
      keep.focus();
    };
    return offer();
  }
}
