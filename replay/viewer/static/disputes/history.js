// Shows disputes, proposals and verdicts, with this reader's controls for those that are open.

import { element } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { button } from "../play/widgets.js";
import { positions } from "../core/timeline.js";
import { confirmed, confirmedRewind, isRewind } from "./confirming.js";
import { answerView, remedyView } from "./forms.js";

const FINAL = {
  tie: ["a draw", "The game ends as a draw. This cannot be undone."],
  umpire: ["calling an umpire", "An umpire can overrule you both, for the rest of the game."],
};

function eventList(page, wanted) {
  const { timeline } = page;
  const found = positions(1, timeline.last).filter((at) => timeline.isBusiness(at) && wanted(timeline.frame(at)));
  const line = (at) => {
    const { kind, text } = timeline.frame(at);
    const className = timeline.isDropped(at) ? `${kind} dropped` : kind;
    return element("li", { className }, positionLink(page, at, at), element("span", {}, text));
  };
  return found.length > 0 && element("ul", { className: "event-list" }, found.map(line));
}

/** One dispute. `forms` keeps each dispute's controls by its number, so that typed text survives a redraw. */
export function disputeView(sender, dispute, forms) {
  const { page } = sender;
  const { number, seat, at, pauses, outcome } = dispute;
  const state = outcome ? `closed: ${outcome}` : pauses ? "open, and the game is paused" : "open";
  const actions = () => [
    answerView(sender, dispute),
    remedyView(sender, sender.umpire ? "Rule on it" : sender.alone ? "Put it right" : "Propose a remedy", dispute),
    seat === page.seat && button("Withdraw the dispute", () => sender.give("withdraw", number)),
  ];
  if (sender.may && !outcome && !forms.has(number)) forms.set(number, actions().filter(Boolean));
  return element(
    "article",
    { id: `dispute-${number}`, className: outcome ? "" : "open" },
    element("h3", {}, `Dispute ${number} `, element("span", {}, state)),
    element("p", { className: "subject" }, positionLink(page, at, `Position ${at}`), ". ", page.timeline.frame(at)?.text),
    eventList(page, (frame) => frame.dispute === number),
    sender.may && (outcome ? unsentView(forms.get(number)) : forms.get(number)),
  );
}

/** The text that the reader had typed, and not sent, when the dispute was closed. */
function unsentView(actions = []) {
  const reasons = actions.flatMap((action) => action.querySelector("[name=reason]")?.value.trim() || []);
  return reasons.map((reason) => element("p", { className: "hint" }, `It was closed before you sent: “${reason}”`));
}

export function proposalView(sender, { number, seat, remedy, reason, dispute }) {
  const [name, warning] = FINAL[remedy] ?? [`“${remedy}”`];
  const [agree, decline] = ["agree", "decline"].map((verb) => () => sender.give(verb, number));
  const agreement = () => {
    if (isRewind(remedy)) return confirmedRewind(sender, "Agree", remedy, ["agree", number]);
    return warning ? confirmed("Agree", warning, agree) : button("Agree", agree, "primary");
  };
  const answers = () =>
    seat === sender.page.seat ? button("Withdraw the proposal", decline) : [agreement(), button("Decline", decline)];
  return element(
    "article",
    { className: "open proposal" },
    element("h3", {}, `Proposal ${number} `, element("span", {}, dispute && `for dispute ${dispute}`)),
    element("p", {}, `${seat} proposes ${name}.`, reason && ` Reason: “${reason}”`),
    sender.may && !(sender.umpire && remedy === "tie") && element("div", { className: "row" }, answers()),
  );
}

export function lapsedView({ number, seat, remedy }) {
  return element(
    "article",
    { className: "lapsed proposal" },
    element("h3", {}, `Proposal ${number} `, element("span", {}, "lapsed")),
    element("p", {}, `${seat} proposed “${remedy}”, but play has gone on since. It can be proposed again.`),
  );
}

export function otherBusiness(page) {
  const list = eventList(page, (frame) => !frame.dispute);
  return list && element("article", {}, element("h3", {}, "Other business"), list);
}
