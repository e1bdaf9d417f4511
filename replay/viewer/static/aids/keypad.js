// Answers that take one click each.

import { element } from "../core/dom.js";
import { button } from "../play/widgets.js";

export function keypadView({ keys, columns }, press) {
  // The second click of a double click would land on the next question's keypad.
  const buttons = keys.map((key) => button(key.label, (event) => event.detail < 2 && press(key), "key"));
  const view = element("div", { className: "keypad", role: "group", ariaLabel: "Answers" }, buttons);
  view.classList.toggle("tabular", columns > 0);
  view.style.setProperty("--columns", columns);
  return view;
}
