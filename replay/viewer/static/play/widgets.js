// Small controls that the play panel and the home page share.

import { element } from "../core/dom.js";

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className: `action ${className}`, onclick }, label);

export const submitButton = (label) => element("button", { className: "action primary" }, label);

export const field = (label, control, help) =>
  element("label", { className: "field" }, element("span", {}, label), control, help && element("small", {}, help));

/** `options` are pairs of a value and its label. */
export const select = (properties, options) =>
  element(
    "select",
    properties,
    options.map(([value, label]) => element("option", { value }, label)),
  );

/** A form that calls `submit` with its values, and never leaves the page. */
export function form(properties, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
  };
  return element("form", { ...properties, onsubmit }, children);
}

export const folded = (summary, ...children) => element("details", {}, element("summary", {}, summary), children);

export function copyable(label, link) {
  const text = element("input", { value: link, readOnly: true, onfocus: () => text.select() });
  const copy = button("Copy", async () => {
    text.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard, but the link is selected.
      copy.textContent = "Copy it by hand";
    }
  });
  return element("div", { className: "with-button" }, field(label, text), copy);
}
