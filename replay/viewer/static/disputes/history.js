// Shows disputes, proposals and verdicts, with this reader's controls for those that are open.

import { element } from "../core/dom.js";
import { offline } from "../core/api.js";
import { positionLink } from "../core/links.js";
import { button } from "../play/widgets.js";
import { positions } from "../core/timeline.js";
import { confirmed, confirmedRewind, isRewind } from "./confirming.js";
import { Effect } from "./effect.js";
import { answerView, remedyView } from "./forms.js";

/** By a remedy's first word, what to call it, and a warning if it cannot be undone. */
const REMEDIES = {
  stand: ["to let the ruling stand"],
  rewind: ["a rewind"],
  correct: ["a correction"],
  adopt: ["another reading of a rule"],
  allow: ["to allow what the rules would not"],
  award: ["to award the game", "The game ends with that winner. This cannot be undone."],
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
    sender.mayAsk && answerView(sender, dispute),
    sender.mayAsk &&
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

/** An open proposal. Its `refresh()` fetches its effect, and nobody is offered an answer before that has come. */
export function proposalView(sender, { number, seat, remedy, reason, dispute }) {
  const [name, warning] = REMEDIES[remedy.split(" ")[0]];
  const effect = new Effect();
  const [agree, decline] = ["agree", "decline"].map((verb) => () => sender.give(verb, number));
  const agreement = () => {
    if (isRewind(remedy)) return confirmedRewind(sender, "Agree", remedy, ["agree", number]);
    return warning ? confirmed("Agree", warning, agree) : button("Agree", agree, "primary");
  };
  const answers = () =>
    seat === sender.page.seat ? button("Withdraw the proposal", decline) : [agreement(), button("Decline", decline)];
  const answering = sender.may && !(sender.umpire && remedy === "tie");
  const row = element("div", { className: "row", hidden: true }, answering && answers());
  const refresh = () => offline || effect.show(remedy, seat).then(() => (row.hidden = !answering));
  const view = element(
    "article",
    { className: "open proposal" },
    element("h3", {}, `Proposal ${number} `, element("span", {}, dispute && `for dispute ${dispute}`)),
    element("p", {}, `${seat} proposes ${name}.`, reason && ` Reason: “${reason}”`),
    offline ? element("p", {}, `As an order: “${remedy}”`) : effect.view,
    row,
  );
  return Object.assign(view, { refresh });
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
