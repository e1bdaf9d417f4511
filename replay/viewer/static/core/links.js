// Links to positions, tooltips for rules, and highlights on the map for whatever is pointed at.

import { capitalised, element } from "./dom.js";

export const LIT = "#00b7e0";

/** A link to a position. It can be copied or opened in another tab, but a plain click does not reload the page. */
export function positionLink(page, position, ...children) {
  const link = element("a", { href: `?at=${position}` }, children);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    page.go(position);
  });
  return link;
}

const isNumbered = (rule) => /^\d/.test(rule);

/** A rule as a sentence names it: "rule 8.1", or the game's name for one that has no printed number. */
export function citation({ replay }, rule) {
  return replay.citations[rule] ?? (isNumbered(rule) ? `rule ${rule}` : "");
}

/** A rule's number, or its name if it has none. Its summary shows while it is pointed at, tapped or focused. */
export function ruleView(page, rule, words = page.replay.citations[rule] ?? (isNumbered(rule) ? rule : "")) {
  if (!words) return null;
  const summary = page.replay.rules[rule];
  if (!summary) return element("span", { className: "rule-number" }, words);
  const title = element("b", {}, capitalised(citation(page, rule)));
  const tip = element("span", { className: "rule-tip", role: "tooltip", hidden: true }, title, summary);
  const number = element("button", { className: "rule-number", type: "button" }, words);
  const show = () => placeTip(Object.assign(tip, { hidden: false }), number);
  onHoverOrFocus(number, show, () => (tip.hidden = true));
  return element("span", {}, number, tip);
}

export const citationView = (page, rule) => ruleView(page, rule, citation(page, rule));

/** Put `tip` under `anchor`, or over it where there is no room. */
export function placeTip(tip, anchor) {
  const { right, top, bottom } = anchor.getBoundingClientRect();
  const fits = bottom + tip.offsetHeight + 8 < innerHeight;
  tip.style.left = `${Math.max(right - tip.offsetWidth, 8)}px`;
  tip.style.top = `${fits ? bottom + 4 : top - tip.offsetHeight - 4}px`;
}

/** Make `view` light its pieces and areas on the map while it is pointed at, tapped or focused. */
export function lighting(page, view, { pieces = [], areas = [] }) {
  if (!pieces.length && !areas.length) return view;
  const marks = { pieces, areas: areas.map((id) => ({ id, colour: LIT })) };
  view.classList.add("lights");
  view.tabIndex = 0;
  onHoverOrFocus(
    view,
    () => page.overlay("pointed", marks),
    () => page.overlay("pointed"),
  );
  return view;
}

function onHoverOrFocus(view, begin, end) {
  for (const type of ["mouseenter", "focus"]) view.addEventListener(type, begin);
  for (const type of ["mouseleave", "blur"]) view.addEventListener(type, end);
}
