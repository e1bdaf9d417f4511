// The legal orders as controls. `act` can `select` a piece or an area, `choose` a choice, `weigh` an order or
// `foresee` a choice to learn its consequences, and `commit` an order whose odds the player has seen.

import { capitalised, element } from "../core/dom.js";
import { citationView } from "../core/links.js";
import { explained } from "../event/codes.js";
import { oddsCard, riskButton } from "./odds.js";
import { button, folded } from "./widgets.js";

/** More choices of one kind than this are reached through their pieces. */
const FEW = 6;

const row = (...children) => element("div", { className: "row" }, children);
const hint = (text) => element("p", { className: "hint" }, text);

export class Menu {
  #page;
  #offer;
  #act;

  constructor(page, offer, act) {
    [this.#page, this.#offer, this.#act] = [page, offer, act];
  }

  /** Everything on offer, while nothing is selected. `forms` is the view of its prompts. */
  whole(forms) {
    const offer = this.#offer;
    const groups = offer.byVerb().map((group) => this.#group(group));
    const parts = [groups, offer.prompts.length > 0 && forms];
    const closing = [offer.end && this.#buttons([offer.end]), offer.barred.map((order) => this.#barred(order))];
    return [
      offer.prompts.some((prompt) => prompt.leads) ? parts.toReversed() : parts,
      (offer.end || offer.barred.length > 0) && element("div", { className: "closing" }, closing),
    ];
  }

  /** The choices for the piece or area that is selected. `instead` would bring the previous piece to this one's area. */
  selection({ piece, area, choices, instead = [] }) {
    const [offer, act] = [this.#offer, this.#act];
    const carded = choices.filter((choice) => choice.consequences?.odds);
    const rest = choices.filter((choice) => !carded.includes(choice));
    const title = element("h4", {}, [piece, area && offer.place(area)].filter(Boolean).join(" → "));
    const risky = rest.some((choice) => choice.risky && choice.target && !offer.defended(choice.target));
    return [
      element("div", { className: "taken" }, title, !offer.onlyPiece && button("Back", () => act.select({}))),
      !area && offer.targets(choices).length > 0 && hint(`Click a lit area, or choose here.${risky ? " One marked “risk” may tire or cost the piece." : ""}`),
      carded.map((choice) => oddsCard(this.#page, choice, act)),
      rest.length > 2 * FEW ? folded(`${rest.length} choices`, this.#buttons(rest)) : this.#buttons(rest),
      instead.length > 0 && [hint("Or did you mean:"), this.#buttons(instead)],
    ];
  }

  #group([verb, choices]) {
    const [offer, act] = [this.#offer, this.#act];
    if (choices.every((choice) => choice.target && offer.defended(choice.target))) {
      const aim = (area) => button(offer.place(area), () => act.select({ area }), "target");
      return [hint(`${capitalised(verb)}: choose a red area to see the odds.`), row(offer.targets(choices).map(aim))];
    }
    if (choices.length <= FEW || choices.some((choice) => !choice.pieces.length)) {
      // Many choices that only fill in a form get no buttons, which would crowd out the form.
      const filling = choices.filter(({ order, form }) => order !== form);
      if (choices.length <= FEW || !offer.prompts.length) return this.#buttons(choices);
      const others = this.#buttons(choices.filter((choice) => !filling.includes(choice)));
      return [others, folded(`${capitalised(verb)}: ${filling.length} ready-made choices`, this.#buttons(filling))];
    }
    const pieces = offer.pieces.filter((piece) => choices.some((choice) => choice.pieces.includes(piece)));
    const chips = row(pieces.map((piece) => button(piece, () => act.select({ piece }), "piece")));
    if (!pieces.every((piece) => offer.onMap(piece))) return [hint(`${capitalised(verb)}: choose a piece.`), chips];
    return folded(`${capitalised(verb)}: click a counter, or choose from ${pieces.length} here`, chips);
  }

  /** A few risky choices show their chances on their buttons. An attack, or one of many, shows them when pressed. */
  #buttons(choices) {
    const [page, act] = [this.#page, this.#act];
    const risky = choices.filter((choice) => choice.risky && !(choice.target && this.#offer.defended(choice.target)));
    const plain = (choice) => button(explained(page, choice.label), () => act.choose(choice), "choice");
    return row(choices.map((one) => (risky.length <= FEW && risky.includes(one) ? riskButton(page, one, act) : plain(one))));
  }

  #barred({ label, reason, hint: advice, rule }) {
    const why = explained(this.#page, `${reason} ${advice} `);
    return element("p", { className: "not-yet" }, element("b", {}, `${label}: not yet.`), " ", why, citationView(this.#page, rule));
  }
}
