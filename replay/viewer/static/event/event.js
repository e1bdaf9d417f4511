// Shows the current event: its caption, notes and ruling, and the ruling of the combat that caused it.

import { explained } from "./codes.js";
import { rulingCard } from "./ruling.js";
import { stepView, touchedView } from "./step.js";
import { byId, capitalised, element, fill, remembering } from "../core/dom.js";
import { citationView, positionLink } from "../core/links.js";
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
    const { lead, others } = newsAt(page, position);
    page.overlay("pointed");
    fill(
      byId("event"),
      has.rules ? headlineView(page, lead) : stepView(page, position),
      showRemarks(),
      has.surfaces && touchedView(page, position),
      othersView(page, others),
      combatCard(combat, combat && timeline.frame(combat)),
      combat !== lead && cardAt(page, lead),
    ).classList.toggle("battle", combat !== null);
    // Scrolling lays out the page, so it waits until the other parts have changed theirs.
    if (!combat || combat === position) requestAnimationFrame(() => (byId("event").scrollTop = 0));
  });
}

/**
 * What to tell at a position: its own event, unless that is only the bookkeeping with which a table-side step ends.
 * Then the `lead` is what mattered most since the last order, and `others` is the rest of what happened.
 */
function newsAt({ timeline, replay }, position) {
  const { quiet, ruling, order, type, cause } = timeline.frame(position);
  if (!replay.table_side || !quiet || ruling || order || type) return { lead: position, others: [] };
  const began = cause ?? timeline.seek(position, -1, (at) => timeline.frame(at).to) ?? SET_UP;
  const since = positions(Math.min(began, position), position).filter((at) => !timeline.isFolded(at));
  const told = since.filter((at) => !timeline.frame(at).quiet);
  const last = (among, wanted) => among.findLast((at) => wanted(timeline.frame(at)));
  const lead =
    last(told, ({ patch }) => patch?.result) ??
    last(told, ({ kind }) => kind === "combat") ??
    last(told, ({ kind }) => kind !== "turn" && kind !== "phase") ??
    told.at(-1) ??
    last(since, ({ kind }) => kind === "roll") ??
    since[0];
  return { lead: lead ?? position, others: told.filter((at) => at !== lead) };
}

function othersView(page, others) {
  const line = (at) => element("li", {}, positionLink(page, at, `#${at}`), " ", explained(page, page.timeline.frame(at).text));
  return others.length > 0 && element("ul", { className: "outcome", ariaLabel: "Since the last order" }, others.map(line));
}

function headlineView(page, position) {
  const caption = element("span", { id: "caption" }, explained(page, page.timeline.frame(position).text));
  const view = element("p", { className: "headline" }, caption);
  view.dataset.at = position;
  return view;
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
  const title = [element("span", {}, capitalised(ruling.kind.replaceAll("-", " "))), link, citationView(page, ruling.rule)];
  const card = rulingCard(page, { ...ruling, ...working, title, scene: page.timeline.scene(position) });
  card.dataset.ruling = position;
  return card;
}
