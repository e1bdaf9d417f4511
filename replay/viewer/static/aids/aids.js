// Quicker ways than a form to give orders, as the `aids` of `GET /orders` describe them: see domain/view/aids.py.

import { element, fill } from "../core/dom.js";
import { Brush } from "./brush.js";
import { Grids } from "./grids.js";
import { keypadView } from "./keypad.js";
import { Sender } from "./orders.js";
import { Trays } from "./trays.js";

const NONE = { keypads: [], trays: [], brush: null, grids: [], focus: null, replaces: [] };
const EARLY = "Your last order was still on its way, so those pieces were not moved. Move them again.";

export class Aids {
  /** What answers the question, and goes above its forms. */
  view = element("div", { className: "aids" });
  /** What can be said at any time, and goes below them. */
  tools = element("div", { className: "aids" });
  #page;
  #panel;
  #sender;
  #trays;
  #brush;
  #grids;
  #stage;
  #mayLeave;

  /** `mayLeave` resolves with whether an answer may go, though it would drop a filled-in form. */
  constructor(page, panel, mayLeave) {
    this.#mayLeave = mayLeave;
    [this.#page, this.#panel] = [page, panel];
    this.#sender = new Sender(page, panel);
    this.#brush = new Brush(page, (orders) => this.#sender.give(orders));
    this.#trays = new Trays(page, this.#drop, () => this.#brush.putDown());
    this.#grids = new Grids(this.#answer);
    page.seize = (press) => this.#brush.seize(press) || this.#trays.seize(press);
    const pick = (picked, event) => (this.#brush.pick(picked) || this.#trays.pick(picked)) && event.stopImmediatePropagation();
    page.on("pick", pick, { first: true });
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.#brush.putDown();
      this.#trays.putDown();
    });
  }

  /** Show an offer's aids. Gives those of its prompts that no aid stands in for. */
  offer({ aids = NONE, prompts, position, question }) {
    this.#sender.reach(position);
    this.#trays.offer(aids.trays, position);
    this.#brush.offer(aids.brush, question);
    this.#grids.offer(aids.grids);
    const keypads = aids.keypads.map((keypad) => keypadView(keypad, ({ order }) => this.#answer([order])));
    fill(this.view, this.#grids.openView, keypads, this.#trays.view).ariaBusy = false;
    fill(this.tools, this.#brush.view, this.#grids.shelf);
    if (aids.focus && aids.focus.stage !== this.#stage) this.#page.emit("frame", aids.focus.areas);
    this.#stage = aids.focus?.stage ?? this.#stage;
    return prompts.filter(({ form }) => !aids.replaces.includes(form));
  }

  get #busy() {
    return this.view.ariaBusy === "true";
  }

  /** Give the orders for pieces that are put down. If the last orders are still on their way, say so. */
  #drop = (orders) => (this.#busy ? this.#panel.attemptNext(() => Promise.reject(new Error(EARLY))) : this.#answer(orders));

  /** Give orders that answer the question. Until the next one comes, a second click could only be a mistake. */
  #answer = async (orders, form) => {
    if (this.#busy || !(await this.#mayLeave())) return false;
    this.#brush.putDown();
    this.view.ariaBusy = true;
    const taken = await this.#sender.give(orders, form);
    if (!taken) this.view.ariaBusy = false;
    return taken;
  };
}
