// What an order risks, shown before it is given.

import { capitalised, element } from "../core/dom.js";
import { gameRequest } from "../core/api.js";
import { button } from "./widgets.js";

/** Each choice with its `odds`, which are null if it leaves nothing to chance. */
export function withOdds(choices, offer) {
  return Promise.all(
    choices.map(async (choice) => {
      if (!offer.hostile(choice.target)) return choice;
      const { odds } = await gameRequest(`/odds?${new URLSearchParams({ order: choice.order, at: offer.position })}`);
      return { ...choice, odds };
    }),
  );
}

function shiftView({ by, reason, rule }) {
  const signed = by < 0 ? `−${-by}` : `+${by}`;
  return element("li", {}, element("b", {}, signed), ` ${capitalised(reason)} `, element("cite", {}, rule));
}

function chanceView(result, ways, outOf) {
  const view = element("li", {}, element("b", {}, result), `${Math.round((100 * ways) / outOf)}%`);
  view.style.flexGrow = ways;
  view.title = `${ways} in ${outOf}`;
  return view;
}

export function oddsView({ label, pieces, odds }, commit) {
  const chances = Object.entries(odds.chances).map(([result, ways]) => chanceView(result, ways, odds.out_of));
  return element(
    "article",
    { className: "odds" },
    element("h4", {}, label),
    element("small", {}, pieces.join(", ")),
    element("p", {}, odds.text),
    element("ul", { className: "shifts" }, odds.modifiers.map(shiftView)),
    element("ul", { className: "chances", ariaLabel: "Chances" }, chances),
    Object.assign(button("Commit", commit, "primary"), { ariaLabel: `Commit: ${label}` }),
  );
}
