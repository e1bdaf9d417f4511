// Orders that are typed: a prompt's values, and the whole notation.

import { element } from "../dom.js";
import { field, folded, form, select, submitButton } from "./widgets.js";

function control({ name, kind, least, most, choices }) {
  if (kind === "choice") {
    const options = choices.map((choice) => [choice, choice]);
    return select({ name }, options);
  }
  return element("input", { name, type: kind, required: true, min: least ?? "", max: most ?? "" });
}

export function promptForm(prompt, give) {
  return form(
    { className: "prompt" },
    (values) => give(prompt.form.replace(/\{(\w+)\}/g, (_, name) => values.get(name))),
    prompt.parameters.map((parameter) => field(parameter.label, control(parameter))),
    submitButton(prompt.label),
  );
}

/** `give` resolves with whether the order was taken. One that was not stays in the box, to be mended. */
export function orderBox(verbs, give) {
  const text = element("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const send = async () => {
    if (await give(text.value)) text.value = "";
  };
  const forms = Object.values(verbs).map((usage) => element("li", {}, element("code", {}, usage)));
  const box = folded(
    "Type an order",
    form({ className: "with-button" }, send, field("Order", text), submitButton("Send")),
    folded("How orders are written", element("ul", {}, forms)),
  );
  return Object.assign(box, { id: "order-box" });
}
