// Declared facts: finding one, and what to do about the rolls that were made on a value since corrected.

import { element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { listsOvertaken, rowsOf, sheetsOf } from "../status/sheets.js";

/** The number of the fact that an event declares or corrects, if it does. */
export const factAt = (timeline, position) => timeline.frame(position)?.ruling?.values.fact;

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
