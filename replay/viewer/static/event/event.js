// The current event: its words, the notes on it, its ruling, and that of the combat from which it follows.

import { rulingCard } from "./ruling.js";
import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { positionLink, ruleView } from "../core/links.js";
import { remarkView } from "../notes/remarks.js";
import { positions, SET_UP } from "../core/timeline.js";

const FRESH_STARTS = new Set(["turn", "phase", "attack", "reinforcement", "score", "undo"]);

export function createEvent(page) {
  const { timeline } = page;
  // The same element throughout a combat, so that what the reader has unfolded stays so.
  const combatCard = remembering((position) => position && cardAt(page, position));
  const remarks = element("div");
  const showRemarks = () => fill(remarks, timeline.notes(page.position).map(remarkView));
  page.on("annotated", showRemarks);
  page.on("position", (position) => {
    const combat = page.replay.table_side ? null : combatBehind(timeline, position);
    const { text, ruling } = timeline.frame(position);
    page.overlay("pointed");
    fill(
      byId("event"),
      element("p", { className: "headline" }, element("span", { id: "caption" }, text)),
      showRemarks(),
      page.replay.table_side && upshotView(page, position),
      combatCard(combat, combat && timeline.frame(combat)),
      ruling && combat !== position && cardAt(page, position),
    ).classList.toggle("battle", combat !== null);
    if (!combat || combat === position) byId("event").scrollTop = 0;
  });
}

/**
 * A table-side step ends in bookkeeping, and that is where a player stands after each order. So there, say what came
 * of the order.
 */
function upshotView(page, position) {
  const { timeline } = page;
  const { quiet, ruling, order } = timeline.frame(position);
  if (!quiet || ruling || order) return null;
  const began = timeline.seek(position, -1, (at) => timeline.isChoice(at)) ?? SET_UP;
  const told = positions(Math.min(began, position), position).filter((at) => !timeline.frame(at).quiet);
  const lines = told.map((at) => element("li", {}, positionLink(page, at, `#${at}`), " ", timeline.frame(at).text));
  return lines.length > 0 && element("ul", { className: "upshot", ariaLabel: "Since the last order" }, lines);
}

/** The position of the combat that this one is, or is a consequence of. */
function combatBehind(timeline, position) {
  for (let at = position; at > 0; at--) {
    const { kind, type, arrows } = timeline.frame(at);
    if (kind === "combat") return at;
    if (FRESH_STARTS.has(kind) || type === "rewound" || arrows.some((arrow) => arrow.kind === "move")) break;
  }
  return null;
}

function cardAt(page, position) {
  const { ruling, working } = page.timeline.frame(position);
  if (!ruling) return null;
  const link = Object.assign(positionLink(page, position, `#${position}`), { title: "The link to this ruling" });
  const title = [element("span", {}, capitalised(ruling.kind)), link, ruleView(page, ruling.rule, `rule ${ruling.rule}`)];
  return rulingCard(page, { ...ruling, ...working, title, scene: page.timeline.scene(position) });
}
