// Joining a game: shows its terms, asks the player's name, and swaps the invitation for a private token.

import { capitalised, element } from "../core/dom.js";
import { randomHex } from "../core/idempotency.js";
import { amend } from "../core/seats.js";
import { ownSeat, swapToken, token } from "../core/api.js";
import { applied } from "./send.js";
import { button, copyable, field, folded, form, submitButton } from "./widgets.js";

function shown(value) {
  if (value === null) return "absent";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function differenceView({ what, bundled, pinned, source }) {
  const change = `: ${shown(pinned)}, instead of the ${source} ${shown(bundled)}`;
  return element("li", { className: source }, element("b", {}, what), change);
}

function readingView({ cited, question, choices, chosen, default: usual }) {
  const answer = element("b", {}, choices[chosen]);
  return element("li", {}, `${capitalised(cited)}. ${question} `, answer, element("small", {}, `Usually: ${choices[usual]}`));
}

function optionView({ title, cited, chosen, choices }) {
  const value = choices[chosen] ?? chosen;
  return element("li", {}, element("b", {}, title), chosen !== "on" && `: ${value}`, " ", element("cite", {}, cited));
}

function termsView({ dice, differences, readings, options }) {
  const list = (title, items) =>
    items.length > 0 && [element("h4", {}, title), element("ul", { className: "terms", tabIndex: 0 }, items)];
  return [
    element("p", {}, dice === "server" ? "The server throws the dice." : "Players declare their own throws."),
    !differences.length && !readings.length && element("p", {}, "The data and the readings are the usual ones."),
    list("Options", options.map(optionView)),
    list("Values changed for this game", differences.map(differenceView)),
    list("Rules read in another way", readings.map(readingView)),
  ];
}

export function joinForm(terms, submit) {
  const name = element("input", { name: "name", maxLength: 100, autocomplete: "nickname" });
  return form(
    { id: "join" },
    (values) => submit(values.get("name")),
    termsView(terms),
    element("div", { className: "with-button" }, field("Your name", name), submitButton("Join")),
  );
}

export async function join(name, tell) {
  await applied(await swapToken("/join", { name, entropy: randomHex(16) }, tell), tell);
}

/** The seat's private link. It starts open, with a reminder to keep the link, until the player has closed it once. */
export function privateLink() {
  const link = `${location.origin}${location.pathname}#token=${token()}`;
  const asking = !ownSeat().reminded;
  const reminder = element(
    "div",
    { id: "keep-link" },
    element("p", {}, "Keep this link somewhere safe. If this browser’s data is cleared, it is your way back in."),
    button("I have kept it", () => (view.open = false)),
  );
  const view = folded(
    "Your private link",
    copyable("To play on another device", link),
    element("small", {}, "Keep it to yourself: whoever has it plays your seat. The invitation no longer works."),
    asking && reminder,
  );
  view.addEventListener("toggle", () => {
    if (view.open || !reminder.isConnected) return;
    reminder.remove();
    amend(ownSeat(), { reminded: true });
  });
  return Object.assign(view, { id: "private-link", open: asking });
}
