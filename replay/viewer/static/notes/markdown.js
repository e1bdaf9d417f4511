// The server reads Markdown into blocks of plain text, and these become elements one by one.

import { element } from "../core/dom.js";

const STYLES = { code: "code", italic: "em", bold: "strong" };

export const blockViews = (blocks) => blocks.map(blockView);

/** The words alone, for a line of the log or a tooltip. */
export function wordsOf(blocks) {
  const joined = (spans) => spans.map((span) => span.text).join("");
  return blocks.flatMap(({ spans, items, text }) => (items ?? (spans && [spans]))?.map(joined) ?? text).join(" ");
}

function blockView({ spans, items, numbered, text }) {
  if (spans) return element("p", {}, spans.map(spanView));
  if (!items) return element("pre", {}, text);
  return element(
    numbered ? "ol" : "ul",
    {},
    items.map((item) => element("li", {}, item.map(spanView))),
  );
}

function spanView(span) {
  const styled = Object.keys(STYLES).reduce(
    (inner, style) => (span[style] ? element(STYLES[style], {}, inner) : inner),
    span.text,
  );
  return span.link ? element("a", { href: span.link, target: "_blank", rel: "noreferrer nofollow" }, styled) : styled;
}
