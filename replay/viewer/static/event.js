// The current event: its words, the notes on it, and its ruling.

import { byId, element, fill } from "./dom.js";

export function createEvent(page) {
  const { timeline } = page;
  page.on("position", (position) => {
    const { text, ruling } = timeline.frame(position);
    fill(
      byId("event"),
      element("p", {}, element("span", { id: "caption" }, text), ruling && element("cite", {}, `rule ${ruling.rule}`)),
      timeline.notes(position).map(noteView),
      ruling && rulingView(ruling),
    );
  });
}

export function noteView({ author, data }) {
  return element(
    "span",
    { className: "note" },
    data.mark && element("b", {}, data.mark, " "),
    data.text,
    element("cite", {}, author),
  );
}

function rulingView({ values, modifiers }) {
  const figures = Object.entries(values).filter(([, value]) => typeof value !== "object");
  return element(
    "div",
    { className: "ruling" },
    element("dl", {}, figures.map(figureView)),
    element("ul", {}, modifiers.map(modifierView)),
  );
}

function figureView([name, value]) {
  const words = typeof value === "boolean" ? (value ? "yes" : "no") : value;
  return element("div", {}, element("dt", {}, name.replaceAll("_", " ")), element("dd", {}, words));
}

function modifierView({ rule, reason, by }) {
  const signed = `${by < 0 ? "−" : "+"}${Math.abs(by)}`;
  return element("li", {}, element("b", {}, signed), ` ${reason} `, element("small", {}, rule));
}
