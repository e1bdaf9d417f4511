// Declared facts: correcting one, and what to do about the rolls that were made on its old value.

import { element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { field, select } from "../play/widgets.js";
import { listsOvertaken, rowsOf, sheetsOf } from "../status/sheets.js";
import { positions } from "../core/timeline.js";

/** The number of the fact that an event declares or corrects, if it does. */
export const factAt = (timeline, position) => timeline.frame(position)?.ruling?.values.fact;

/** The current text of each declared fact, by its number. */
export function declaredFacts(timeline) {
  const kept = positions(1, timeline.last).filter((at) => factAt(timeline, at) && !timeline.isDropped(at));
  return new Map(kept.map((at) => [factAt(timeline, at), timeline.frame(at).ruling.values.order]));
}

/** The two fields of `correct 7 = NEW ORDER`. The second starts with the fact's current text. */
export function correctionFields(timeline, wanted) {
  const facts = declaredFacts(timeline);
  const order = element("input", { name: "detail", required: true, maxLength: 800, autocomplete: "off" });
  const options = [...facts].map(([number, reads]) => [number, `${number}: ${reads}`]);
  const menu = select({ name: "fact", onchange: () => (order.value = facts.get(Number(menu.value))) }, options);
  menu.value = facts.has(wanted) ? wanted : [...facts.keys()].at(-1);
  menu.onchange();
  return [field("Declared fact", menu), field("It should read", order, "Totals that depend on it will follow.")];
}

/** The words of the remedy. An order that could be taken for a part of the remedy goes in quotes. */
export function correctionOf(values) {
  const order = values.get("detail").trim();
  return ["correct", values.get("fact"), "=", / because | for \d+$/i.test(order) ? `"${order}"` : order];
}

/** The rolls that stand although a fact behind them was corrected, as `{ position, words }`. */
export function overtakenRolls(timeline) {
  const sheet = sheetsOf(timeline.scene(timeline.last)).find(listsOvertaken);
  return (sheet ? rowsOf(sheet) : []).map(({ anchor, cells }) => ({
    position: timeline.anchored(anchor, timeline.last),
    words: cells.filter(Boolean).join(" · "),
  }));
}

/** `actions` gives the controls for one roll. */
export function overtakenView(page, rolls, actions) {
  const rollView = (roll) =>
    element("div", {}, element("p", {}, positionLink(page, roll.position, `#${roll.position}`), " ", roll.words), actions(roll));
  return fill(
    element("article", { id: "overtaken", className: "open" }),
    element("h3", {}, "Rolls made before a correction"),
    element("p", { className: "hint" }, "Each was made with the old value, and stands unless it is rewound."),
    rolls.map(rollView),
  );
}
