// Shows the current event: its caption, notes and ruling, and the ruling of the combat that caused it.

import { rulingCard } from "./ruling.js";
import { stepView, touchedView } from "./step.js";
import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { positionLink, ruleView } from "../core/links.js";
import { remarkView } from "../notes/remarks.js";
import { positions, SET_UP } from "../core/timeline.js";

/** An order can set off the rest of a phase. A combat's card is not shown from an event of one of these kinds on. */
const FRESH_STARTS = new Set(["turn", "phase", "reinforcement", "score"]);

export function createEvent(page) {
  const { timeline } = page;
  const { has } = page.replay;
  // Reuse one card throughout a combat, so that what the reader has unfolded stays open.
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
      has.rules ? element("p", { className: "headline" }, element("span", { id: "caption" }, text)) : stepView(page, position),
      showRemarks(),
      has.surfaces && touchedView(page, position),
      page.replay.table_side && outcomeView(page, position),
      combatCard(combat, combat && timeline.frame(combat)),
      ruling && combat !== position && cardAt(page, position),
    ).classList.toggle("battle", combat !== null);
    // Scrolling lays out the page, so it waits until the other parts have changed theirs.
    if (!combat || combat === position) requestAnimationFrame(() => (byId("event").scrollTop = 0));
  });
}

/**
 * At a bookkeeping event, a list of what has happened since the last order. A table-side step ends in bookkeeping, so
 * without this a player would not see the outcome of their order.
 */
function outcomeView(page, position) {
  const { timeline } = page;
  const { quiet, ruling, order, type, cause } = timeline.frame(position);
  if (!quiet || ruling || order || type) return null;
  const began = cause ?? timeline.seek(position, -1, (at) => timeline.frame(at).to) ?? SET_UP;
  const told = positions(Math.min(began, position), position).filter((at) => !timeline.frame(at).quiet);
  const lines = told.map((at) => element("li", {}, positionLink(page, at, `#${at}`), " ", timeline.frame(at).text));
  return lines.length > 0 && element("ul", { className: "outcome", ariaLabel: "Since the last order" }, lines);
}

/** The position of the combat that this one is, or is a consequence of. */
function combatBehind(timeline, position) {
  const { cause = position } = timeline.frame(position);
  for (let at = position; at >= cause; at--) {
    const { kind } = timeline.frame(at);
    if (timeline.isDropped(at) && !timeline.isDropped(position)) continue;
    if (kind === "combat") return at;
    if (FRESH_STARTS.has(kind)) break;
  }
  return null;
}

function cardAt(page, position) {
  const { ruling, working } = page.timeline.frame(position);
  if (!ruling) return null;
  const link = Object.assign(positionLink(page, position, `#${position}`), { title: "The link to this ruling" });
  const title = [element("span", {}, capitalised(ruling.kind)), link, ruleView(page, ruling.rule, `rule ${ruling.rule}`)];
  const card = rulingCard(page, { ...ruling, ...working, title, scene: page.timeline.scene(position) });
  card.dataset.ruling = position;
  return card;
}
