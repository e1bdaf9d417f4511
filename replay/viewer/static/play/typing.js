// Any order, typed in the game's notation.

import { element } from "../core/dom.js";
import { Confirmation, rewindIn } from "../disputes/confirming.js";
import { field, folded, form, submitButton } from "./widgets.js";

/**
 * The box for typed orders. A rewind is sent only after the player has seen what it drops.
 * `sender.give` resolves with whether the order was taken. One that was not stays in the box, to be corrected.
 */
export function orderBox(verbs, sender) {
  const text = element("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const confirmation = new Confirmation("Send it", submitButton("Send"));
  const submit = () => {
    const order = text.value;
    const send = async (position) => {
      if (await sender.give(order, box, position)) text.value = "";
    };
    const rewind = rewindIn(order, sender.page.timeline);
    if (!rewind) return send();
    return confirmation.askAboutRewind({ page: sender.page, attempt: (work) => sender.attempt(work, box) }, rewind, send);
  };
  const forms = Object.values(verbs).map((usage) => element("li", {}, element("code", {}, usage)));
  const box = folded(
    "Type an order",
    form({ className: "with-button", oninput: confirmation.rest }, submit, field("Order", text), confirmation.view),
    folded("How orders are written", element("ul", {}, forms)),
  );
  return Object.assign(box, { id: "order-box" });
}
