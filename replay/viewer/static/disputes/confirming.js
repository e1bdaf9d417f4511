// Asks for confirmation before an action that cannot be undone. For a rewind, the question lists what would be dropped.

import { counted, element, fill } from "../core/dom.js";
import { positionLink } from "../core/links.js";
import { button } from "../play/widgets.js";
import { gameRequest } from "../core/api.js";

export const isRewind = (remedy) => /^rewind\b/.test(remedy);

/** The rewind that a typed order makes, proposes or agrees to, such as `rewind before 12`. Any other order gives none. */
export function rewindIn(order, timeline) {
  const words = order.trim().toLowerCase().split(/\s+/).join(" ");
  const agreed = timeline.openProposals.find(({ number }) => number === Number(/^agree (\d+)$/.exec(words)?.[1]));
  return /^(?:propose )?(rewind (?:before )?\d+)/.exec(agreed?.remedy ?? words)?.[1];
}

/** A row that holds the `opener` button, or in its place the question that the button has led to. */
export class Confirmation {
  view = element("div", { className: "row" });

  constructor(label, opener) {
    Object.assign(this, { label, opener });
    this.rest();
  }

  rest = () => fill(this.view, this.opener);

  ask(warning, act) {
    const yes = button(`Yes: ${this.label.toLowerCase()}`, () => act().then(this.rest), "primary");
    const cancel = button("Cancel", () => this.rest().firstChild.focus());
    fill(this.view, element("div", { role: "alert" }, warning), yes, cancel);
    cancel.focus();
  }

  /**
   * Show what `remedy` drops, and ask. `sender` has the `page`, and an `attempt` that reports a failure.
   * `act` is given the position for which the list was made, so that its order is refused if more has happened since.
   */
  askAboutRewind(sender, remedy, act) {
    return sender.attempt(async () => {
      const rewind = await gameRequest(`/rewind?${new URLSearchParams({ remedy })}`);
      this.ask(droppedView(sender.page, rewind), () => act(rewind.position));
    });
  }
}

export function confirmed(label, warning, act) {
  const confirmation = new Confirmation(label, button(`${label}…`, () => confirmation.ask(warning, act)));
  return confirmation.view;
}

/** A button that gives the order `words`, once the reader has seen what the rewind `remedy` drops. */
export function confirmedRewind(sender, label, remedy, words) {
  const ask = () => confirmation.askAboutRewind(sender, remedy, (position) => sender.giveAt(position, words));
  const confirmation = new Confirmation(label, button(`${label}…`, ask));
  return confirmation.view;
}

function droppedView(page, { to, orders, throws, dropped, kept, lost }) {
  const line = ({ position, author, order }) =>
    element("li", {}, positionLink(page, position, position), element("span", {}, `${author}: ${order}`));
  const corrections = (title, list) => list.length > 0 && element("p", {}, `${title}: ${list.join("; ")}.`);
  const count = `${counted(orders, "order")} and ${counted(throws, "throw")}`;
  return [
    element("p", {}, `Play goes on from position ${to}. That drops `, element("b", {}, count), "."),
    element("ul", { className: "event-list drops", ariaLabel: "Dropped by this rewind", tabIndex: 0 }, dropped.map(line)),
    corrections("Corrections that hold", kept),
    corrections("Corrections that are lost", lost),
  ];
}
