// The grids on offer. One that is wanted now lies open in the panel, and the others open in a dialog.

import { element, fill } from "../core/dom.js";
import { button, folded } from "../play/widgets.js";
import { gridForm } from "./grid.js";

export class Grids {
  openView = element("div", { className: "open-grids" });
  #buttons = element("div", { className: "row" });
  shelf = Object.assign(folded("Enter a table", this.#buttons), { className: "shelf" });
  #give;
  /** By title, each grid's form with the description that it was made from. What is typed stays while that does. */
  #forms = new Map();

  constructor(give) {
    this.#give = give;
  }

  offer(grids) {
    const [open, shut] = [true, false].map((wanted) => grids.filter((grid) => grid.open === wanted));
    const forms = open.map((grid) => this.#formOf(grid));
    const buttons = shut.map((grid) => button(`${grid.title}…`, () => this.#show(grid)));
    fill(this.openView, forms).hidden = !open.length;
    fill(this.#buttons, buttons);
    this.shelf.hidden = !shut.length;
  }

  #formOf(grid) {
    const described = JSON.stringify(grid);
    const earlier = this.#forms.get(grid.title);
    if (earlier?.described === described) return earlier.form;
    const submit = async (orders) => (await this.#give(orders, form)) && form.closest("dialog")?.close();
    const form = gridForm(grid, submit, earlier?.form);
    this.#forms.set(grid.title, { described, form });
    return form;
  }

  #show(grid) {
    const close = button("Close", () => dialog.close());
    const heading = element("header", {}, element("h3", {}, grid.title), close);
    const properties = { className: "sheet grid-dialog", ariaLabel: grid.title, onclose: () => dialog.remove() };
    const dialog = element("dialog", properties, heading, this.#formOf(grid));
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input:not([readonly])")?.focus();
  }
}
