// Asks before an order that cannot be undone, and says what it will do. In a refereed game the other controls wait meanwhile.

import { element, fill, onPhone } from "../../core/dom.js";
import { explained } from "../../event/codes.js";
import { chancesView } from "../odds.js";
import { button } from "../widgets.js";

export class Warning {
  view = element("div", { id: "warning", role: "alertdialog", hidden: true });
  #page;
  #answer;

  constructor(page) {
    this.#page = page;
    addEventListener("keydown", ({ key }) => key === "Escape" && this.dismiss());
  }

  /**
   * Resolves with whether the player goes ahead. The focus is on the harmless answer, and returns if that is given.
   * `more` stands above the answers.
   */
  ask(label, { warning, odds }, more) {
    this.dismiss();
    const opener = document.activeElement;
    // The second click of a double click lands here, and nobody has read the warning by then.
    const yes = button("Yes, do it", ({ detail }) => detail > 1 || this.#answer(true), "primary");
    const no = button("Not yet", () => this.dismiss());
    const sentences = warning.map((sentence) => element("p", {}, explained(this.#page, sentence)));
    const answers = element("div", { className: "row" }, no, yes);
    fill(this.view, element("h4", {}, `${label}?`), odds && chancesView(this.#page, odds), sentences, more, answers);
    Object.assign(this.view, { hidden: false, ariaLabel: label }).scrollIntoView({ block: onPhone() ? "start" : "nearest" });
    no.focus({ preventScroll: true });
    return new Promise((resolve) => {
      this.#answer = (agreed) => {
        const focused = this.view.contains(document.activeElement);
        [this.view.hidden, this.#answer] = [true, undefined];
        if (focused) opener?.focus({ preventScroll: true });
        resolve(agreed);
      };
    });
  }

  dismiss() {
    this.#answer?.(false);
  }
}
