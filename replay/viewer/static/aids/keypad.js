// Answers that take one click each.

import { element } from "../core/dom.js";
import { button } from "../play/widgets.js";

export function keypadView({ keys, columns }, give) {
  // The second click of a double click would land on the next question's keypad.
  const buttons = keys.map(({ label, order }) => button(label, (event) => event.detail < 2 && give([order]), "key"));
  const view = element("div", { className: "keypad", role: "group", ariaLabel: "Answers" }, buttons);
  view.classList.toggle("tabular", columns > 0);
  view.style.setProperty("--columns", columns);
  return view;
}
