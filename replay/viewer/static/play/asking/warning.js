// Asks before an order that cannot be undone, and says what it will do. In a refereed game the other controls wait meanwhile.

import { element, fill, onPhone } from "../../core/dom.js";
import { explained } from "../../event/codes.js";
import { chancesView } from "../odds.js";
import { button } from "../widgets.js";
import { consequencesOf } from "./consequences.js";

export class Warning {
  view = element("div", { id: "warning", role: "alertdialog", hidden: true });
  #page;
  #answer;
  /** The open question's `order`, and a function to `show` that order's consequences. */
  #asked;

  constructor(page) {
    this.#page = page;
    addEventListener("keydown", ({ key }) => key === "Escape" && this.dismiss());
  }

  /**
   * Resolves with whether the player goes ahead. The focus is on the harmless answer, and returns if that is given.
   * `more` stands above the answers. An open dialog shuts off the panel, so the question is then asked in the dialog.
   */
  ask(label, consequences, more) {
    this.dismiss();
    const opener = document.activeElement;
    // The second click of a double click lands here, and nobody has read the warning by then.
    const yes = button("Yes, do it", ({ detail }) => detail > 1 || this.#answer(true), "primary");
    const no = button("Not yet", () => this.dismiss());
    const answers = element("div", { className: "row" }, no, yes);
    const show = ({ warning, odds }) => {
      const focused = this.view.contains(document.activeElement);
      const sentences = warning.map((sentence) => element("p", {}, explained(this.#page, sentence)));
      fill(this.view, element("h4", {}, `${label}?`), odds && chancesView(this.#page, odds), sentences, more, answers);
      if (focused) no.focus({ preventScroll: true });
    };
    show(consequences);
    this.#asked = { order: consequences.order, show };
    const [dialog, above] = [document.querySelector("dialog:modal"), this.view.previousSibling];
    dialog?.append(this.view);
    dialog?.addEventListener("close", () => dialog.contains(this.view) && this.dismiss(), { once: true });
    Object.assign(this.view, { hidden: false, ariaLabel: label }).scrollIntoView({ block: onPhone() ? "start" : "nearest" });
    no.focus({ preventScroll: true });
    return new Promise((resolve) => {
      this.#answer = (agreed) => {
        const focused = this.view.contains(document.activeElement);
        [this.view.hidden, this.#answer, this.#asked] = [true, undefined, undefined];
        if (dialog) above.after(this.view);
        if (focused) opener?.focus({ preventScroll: true });
        resolve(agreed);
      };
    });
  }

  /** Bring the open question's consequences up to date. */
  async reweigh() {
    if (!this.#asked?.order) return;
    const asked = (this.#asked = { ...this.#asked });
    const consequences = await consequencesOf(asked.order);
    if (asked === this.#asked) asked.show(consequences);
  }

  dismiss() {
    this.#answer?.(false);
  }
}
