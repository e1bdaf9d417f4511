// Explains a game's codes, such as OP, where they stand. The game says what they are and what they mean.

import { element, remembering } from "../core/dom.js";
import { placeTip } from "../core/links.js";

const escaped = (code) => code.replace(/[^\w ]/g, "\\$&");

/** Matches a code or its plural as a word of its own, so not within a name such as NK-4. */
const patternOf = remembering((codes) => {
  const any = Object.keys(codes).map(escaped).join("|");
  return new RegExp(`(?<![\\w/-])(${any})(?=s?(?![\\w/-]))`);
});

/** `text` as strings, and an `abbr` for each code in it. Its meaning shows while it is pointed at, or when tapped. */
export function explained({ replay: { codes } }, text) {
  if (typeof text !== "string" || !Object.keys(codes).length) return text;
  return text.split(patternOf(codes)).map((part, index) => (index % 2 ? codeView(part, codes[part]) : part));
}

function codeView(code, meaning) {
  return element("abbr", { title: meaning, onclick: ({ target }) => target.closest("button, a, label") || showTip(target) }, code);
}

function showTip(code) {
  const tip = element("span", { className: "rule-tip", role: "tooltip" }, element("b", {}, code.textContent), code.title);
  placeTip(document.body.appendChild(tip), code);
  for (const type of ["pointerdown", "keydown", "scroll"]) addEventListener(type, () => tip.remove(), { once: true, capture: true });
}

/** Every code with its meaning, for a reader who cannot point at one. */
export function codesView({ replay: { codes } }) {
  const entries = Object.entries(codes).map(([code, meaning]) => [element("dt", {}, code), element("dd", {}, meaning)]);
  return entries.length ? element("details", { id: "codes" }, element("summary", {}, "Codes"), element("dl", {}, entries)) : null;
}
