// Asks before a card or chit is drawn or shown, since nobody can unsee it. A player who does so often can stop the question.

import { gameId } from "../core/api.js";
import { element } from "../core/dom.js";
import { tabStorage } from "../core/storage.js";

const UNASKED = `cards-unasked:${gameId}`;

/** The `label` and `warning` of an order that draws from a `pile`, or whose `pieces` come from the hand. */
function questionAbout({ pile, pieces = [] }) {
  if (pile) return { label: `Draw from ${pile}`, warning: ["Undo cannot take back a draw."] };
  const shown = pieces.filter(({ source }) => source === "hand").map(({ face }) => face.name);
  if (!shown.length) return undefined;
  return { label: `Show ${shown.join(", ")}`, warning: ["The other side will see it, and Undo cannot hide it again."] };
}

/** Resolves with whether to give an order. `subject` is as `Handling` gives it, and `warning` is the panel's. */
export async function confirmCards(subject, warning) {
  const question = !tabStorage.get(UNASKED) && questionAbout(subject);
  if (!question) return true;
  const tick = element("input", { type: "checkbox" });
  const more = element("label", {}, tick, " Stop asking about cards in this tab");
  const agreed = await warning.ask(question.label, question, more);
  if (agreed && tick.checked) tabStorage.set(UNASKED, true);
  return agreed;
}
