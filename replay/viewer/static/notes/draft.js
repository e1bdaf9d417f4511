// One remark being written or edited, and its form.

import { capitalised, element, fill } from "../dom.js";
import { positionLink } from "../links.js";
import { button, form, submitButton } from "../play/widgets.js";
import { isPlaced, SET_UP } from "../timeline.js";
import { Sketch } from "./drawing.js";
import { KINDS } from "./kinds.js";

export class Draft {
  #heading = element("h3");
  /** A draft follows the page until it is begun. Then it stays put, though the game may move on under the writer. */
  #at;

  /** `remark` is the one being edited, if any. A new one begins as private if `secret`. */
  constructor(page, kind, remark, { secret, save, cancel }) {
    Object.assign(this, { page, kind, remark, firstInView: page.areasInView() });
    const data = remark?.data ?? {};
    this.#at = remark?.at;
    this.sketch = kind === "drawing" ? new Sketch(page, data, { save, cancel }) : undefined;
    const buttons = [submitButton("Save"), button("Cancel", cancel), this.#privacy(remark?.private ?? secret)];
    this.form = form(
      { oninput: () => this.pin() },
      save,
      this.#heading,
      KINDS[kind].fields(data),
      element("div", { className: "row" }, buttons),
    );
  }

  get at() {
    return this.#at ?? (isPlaced(this) ? this.page.position : SET_UP);
  }

  get begun() {
    return this.#at !== undefined;
  }

  pin() {
    this.#at = this.at;
  }

  head() {
    const place = isPlaced(this) && [" at ", positionLink(this.page, this.at, `position ${this.at}`)];
    fill(this.#heading, this.remark ? `Editing your ${this.kind}` : capitalised(this.kind), place);
  }

  /** The body of the request that saves it. */
  async body() {
    const { kind, at, remark } = this;
    const values = Object.fromEntries(new FormData(this.form));
    const data = await KINDS[kind].read(values, this);
    return { kind, at, data, private: "private" in values, ...(remark && { replaces: this.#number() }) };
  }

  /** Looked up afresh, since remarks are numbered anew when the game's end shows the private ones. */
  #number() {
    const substance = ({ at, kind, author, data }) => JSON.stringify([at, kind, author, { ...data, url: null }]);
    const alike = this.page.timeline.commentary.filter((remark) => substance(remark) === substance(this.remark));
    const same = alike.find(({ number }) => number === this.remark.number) ?? alike[0];
    if (!same) throw new Error("This was changed or withdrawn elsewhere. Copy your words, cancel, and write it anew.");
    return same.number;
  }

  #privacy(checked) {
    const { seat, timeline, board } = this.page;
    if (!board.sides.some((side) => side.seat === seat) || timeline.scene(timeline.last).result) return null;
    const box = element("input", { type: "checkbox", name: "private", checked });
    return element("label", {}, box, " Private until the game ends");
  }
}
