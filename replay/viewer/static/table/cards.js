// Asks before a card or chit is drawn or shown, since nobody can unsee it. A player who does so often can stop the question.

import { gameId } from "../core/api.js";
import { element } from "../core/dom.js";
import { tabStorage } from "../core/storage.js";
import { quoted } from "./orders.js";

const UNASKED = `cards-unasked:${gameId}`;

/** The `label` and `warning` of an order that draws, or that shows a card of the `hand`. */
function questionAbout(order, { hand, piles }) {
  const pile = piles.find(({ name }) => order.startsWith(`draw from ${quoted(name)}`));
  if (pile) return { label: `Draw from ${pile.name}`, warning: ["Undo cannot take back a draw."] };
  const shown = hand.filter(({ id }) => order.includes(quoted(id))).map(({ face }) => face.name);
  if (!shown.length) return undefined;
  return { label: `Show ${shown.join(", ")}`, warning: ["The other side will see it, and Undo cannot hide it again."] };
}

/** Resolves with whether to give `order`. `table` is that of `GET /orders`, and `warning` the panel's. */
export async function confirmCards(order, table, warning) {
  const question = !tabStorage.get(UNASKED) && questionAbout(order, table);
  if (!question) return true;
  const tick = element("input", { type: "checkbox" });
  const more = element("label", {}, tick, " Stop asking about cards in this tab");
  const agreed = await warning.ask(question.label, question, more);
  if (agreed && tick.checked) tabStorage.set(UNASKED, true);
  return agreed;
}
