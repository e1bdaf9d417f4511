// What an order risks, shown before it is given.

import { capitalised, element, fill } from "../core/dom.js";
import { ruleView } from "../core/links.js";
import { explained } from "../event/codes.js";
import { button } from "./widgets.js";

function shiftView(page, { by, reason, rule }) {
  const signed = by < 0 ? `−${-by}` : `+${by}`;
  return element("li", {}, element("b", {}, signed), " ", explained(page, capitalised(reason)), " ", ruleView(page, rule));
}

function chanceView({ replay: { codes } }, result, ways, outOf) {
  const words = element("span", {}, element("b", {}, result), Object.hasOwn(codes, result) && ` ${codes[result]}`);
  const view = element("li", { title: `${ways} in ${outOf}` }, element("i", {}, `${Math.round((100 * ways) / outOf)}%`), words);
  view.style.setProperty("--share", ways / outOf);
  return view;
}

/** The odds in words, their shifts, and a bar for each result. */
export function chancesView(page, { text, modifiers, chances, out_of: outOf }) {
  const bars = outOf > 1 ? Object.entries(chances).map(([result, ways]) => chanceView(page, result, ways, outOf)) : [];
  return element(
    "div",
    { className: "forecast" },
    element("p", {}, explained(page, text)),
    modifiers.length > 0 && element("ul", { className: "shifts" }, modifiers.map((shift) => shiftView(page, shift))),
    bars.length > 0 && element("ul", { className: "chances", ariaLabel: "Chances" }, bars),
  );
}

/** The sentences that say why an order cannot be taken back. */
const finalView = (page, warning) => warning.length > 0 && element("span", { className: "final" }, explained(page, warning.join(" ")));

/**
 * A card that shows a choice's `consequences`, and gives its order. Its switches vary the order, such as by leaving a
 * unit out, and the card then shows the odds of that. The variant is kept on `choice`, to outlast a redrawing.
 */
export function oddsCard(page, choice, act) {
  const card = element("article", { className: "odds" });

  function switchView({ label, on, order, barred }, index) {
    const onchange = async () => {
      choice.consequences = (await act.weigh(order)) ?? choice.consequences;
      show().querySelectorAll("input")[index]?.focus();
    };
    const box = element("input", { type: "checkbox", checked: on, disabled: Boolean(barred), onchange });
    return element("label", { title: barred }, box, element("span", {}, explained(page, label)));
  }

  function show() {
    const { order, odds, switches, warning } = choice.consequences;
    return fill(
      card,
      element("h4", {}, explained(page, choice.label)),
      switches.length > 0 && element("div", { className: "switches" }, switches.map(switchView)),
      chancesView(page, odds),
      finalView(page, warning),
      Object.assign(button("Commit", () => act.commit(order), "primary"), { ariaLabel: `Commit: ${choice.label}` }),
    );
  }

  return show();
}

/** A button that says what its choice risks. Until that is known, pressing it only asks for the odds. */
export function riskButton(page, choice, act) {
  const risk = element("small", {}, "Working out the chances…");
  const view = button([explained(page, choice.label), risk], () => act.choose(choice), "choice risky");
  act.foresee(choice).then(({ odds, warning }) => {
    fill(risk, odds && [explained(page, odds.text), finalView(page, warning)]);
    if (odds) Object.assign(view, { onclick: () => act.commit(choice.order), ariaDescription: [odds.text, ...warning].join(" ") });
    else view.classList.remove("risky");
  }, () => fill(risk));
  return Object.assign(view, { ariaLabel: choice.label });
}
