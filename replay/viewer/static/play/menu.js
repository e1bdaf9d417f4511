// The legal orders as controls. `act` can `select` a piece or an area, `choose` a choice, and `give` an order.

import { capitalised, element } from "../core/dom.js";
import { oddsView } from "./odds.js";
import { button, folded } from "./widgets.js";

/** More choices of one kind than this are reached through their pieces. */
const FEW = 6;

const row = (...children) => element("div", { className: "row" }, children);
const hint = (text) => element("p", { className: "hint" }, text);
const choiceButton = (choice, act) => button(choice.label, () => act.choose(choice), "choice");

function groupView([verb, choices], offer, act) {
  if (choices.every((choice) => choice.target && offer.defended(choice.target))) {
    const aim = (area) => button(offer.place(area), () => act.select({ area }), "target");
    return [hint(`${capitalised(verb)}: choose a red area to see the odds.`), row(offer.targets(choices).map(aim))];
  }
  if (choices.length <= FEW || choices.some((choice) => !choice.pieces.length)) {
    const buttons = row(choices.map((choice) => choiceButton(choice, act)));
    const crowding = choices.length > FEW && offer.prompts.length > 0;
    return crowding ? folded(`${capitalised(verb)}: ${choices.length} ready-made choices`, buttons) : buttons;
  }
  const pieces = offer.pieces.filter((piece) => choices.some((choice) => choice.pieces.includes(piece)));
  const chips = row(pieces.map((piece) => button(piece, () => act.select({ piece }), "piece")));
  if (!pieces.every((piece) => offer.onMap(piece))) return [hint(`${capitalised(verb)}: choose a piece.`), chips];
  return folded(`${capitalised(verb)}: click a counter, or choose from ${pieces.length} here`, chips);
}

/** The button that ends a phase. That cannot be taken back, so it asks again, with the focus on the harmless answer. */
function endView(choice, act) {
  const view = element("div", { className: "row ending" });
  const show = (first, ...others) => {
    view.replaceChildren(first, ...others);
    first.focus();
  };
  const begin = button(`${choice.label}…`, () => show(back, confirm), "end");
  const back = button("Not yet", () => show(begin));
  const confirm = button("Yes, end it", () => act.give(choice.order), "primary");
  view.append(begin);
  return view;
}

/** Everything on offer, while nothing is selected. `forms` is the view of its prompts. */
export function menuView(offer, act, forms) {
  return [
    offer.byVerb().map((group) => groupView(group, offer, act)),
    offer.prompts.length > 0 && forms,
    offer.end && endView(offer.end, act),
  ];
}

/** The choices for the piece or area that is selected. `instead` would bring the previous piece to this one's area. */
export function selectionView({ piece, area, choices, instead = [] }, offer, act) {
  const risky = choices.filter((choice) => choice.odds);
  const plain = choices.filter((choice) => !choice.odds);
  const buttons = row(plain.map((choice) => choiceButton(choice, act)));
  const title = element("h4", {}, [piece, area && offer.place(area)].filter(Boolean).join(" → "));
  return [
    element("div", { className: "taken" }, title, !offer.onlyPiece && button("Back", () => act.select({}))),
    !area && offer.targets(choices).length > 0 && hint("Click a lit area, or choose here."),
    risky.map((choice) => oddsView(choice, () => act.give(choice.order))),
    plain.length > 2 * FEW ? folded(`${plain.length} choices`, buttons) : buttons,
    instead.length > 0 && [hint("Or did you mean:"), row(instead.map((choice) => choiceButton(choice, act)))],
  ];
}
