// The server reads Markdown into blocks of plain text, and these become elements one by one.

import { element } from "../core/dom.js";

const STYLES = { code: "code", italic: "em", bold: "strong" };

export const blockViews = (blocks) => blocks.map(blockView);

/** The words alone, for a line of the log or a tooltip. */
export const wordsOf = (blocks) => blocks.flatMap(linesOf).join(" ").replaceAll("\n", " ");

function linesOf({ spans, items, under, columns, rows, text }) {
  if (spans) return spans.map((span) => inFull(span).text).join("");
  if (items) return items.flatMap((item, index) => [{ spans: item }, ...(under[index] ?? [])].flatMap(linesOf));
  return columns ? [columns, ...rows].flat() : text;
}

function blockView({ spans, items, numbered, under, columns, rows, text }) {
  if (spans) return element("p", {}, spans.map(spanView));
  if (columns) return element("table", {}, [rowView("th", columns), ...rows.map((row) => rowView("td", row))]);
  if (!items) return element("pre", {}, text);
  return element(
    numbered ? "ol" : "ul",
    {},
    items.map((item, index) => element("li", {}, [...item.map(spanView), ...blockViews(under[index] ?? [])])),
  );
}

function rowView(tag, cells) {
  const views = cells.map((cell) => element(tag, {}, cell));
  return element("tr", {}, views);
}

/** A report's spans come in full. A note's come short, as a string or as `[text, style, link]`. */
function inFull(span) {
  if (typeof span === "string") return { text: span };
  if (!Array.isArray(span)) return span;
  const [text, style, link] = span;
  return { text, link, bold: style.includes("b"), italic: style.includes("i"), code: style.includes("c") };
}

function spanView(sent) {
  const span = inFull(sent);
  const styled = Object.keys(STYLES).reduce(
    (inner, style) => (span[style] ? element(STYLES[style], {}, inner) : inner),
    span.text.split("\n").flatMap((line, index) => (index ? [element("br"), line] : line)),
  );
  return span.link ? element("a", { href: span.link, target: "_blank", rel: "noreferrer nofollow" }, styled) : styled;
}
