// Any order, typed in the game's notation.

import { element } from "../core/dom.js";
import { field, folded, form, submitButton } from "./widgets.js";

/** `give` resolves with whether the order was taken. One that was not stays in the box, to be mended. */
export function orderBox(verbs, give) {
  const text = element("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const send = async () => {
    if (await give(text.value, box)) text.value = "";
  };
  const forms = Object.values(verbs).map((usage) => element("li", {}, element("code", {}, usage)));
  const box = folded(
    "Type an order",
    form({ className: "with-button" }, send, field("Order", text), submitButton("Send")),
    folded("How orders are written", element("ul", {}, forms)),
  );
  return Object.assign(box, { id: "order-box" });
}
