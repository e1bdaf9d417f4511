// The question that is asked before another order drops a form that is filled in.

import { element } from "../core/dom.js";

/** Resolves with `give`, `drop`, or anything else for neither. With no `order`, the form is not yet whole. */
export function askAboutUnsent(label, order) {
  const answer = (value, words, className = "") => element("button", { value, className: `action ${className}` }, words);
  const dialog = element(
    "dialog",
    { id: "unsent", ariaLabel: "An order has not been given" },
    element("h3", {}, `“${label}” has not been given`),
    order ? element("p", {}, "You filled in: ", element("code", {}, order)) : element("p", {}, "You have begun to fill it in."),
    element(
      "form",
      { method: "dialog" },
      order && answer("give", "Give it first", "primary"),
      answer("back", "Back to the form"),
      answer("drop", "Drop it, and go on"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
