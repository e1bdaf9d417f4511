// For a game that takes no typed position: the ways to a ruling, and a box for a whole record.

import { byId, element, fill } from "../core/dom.js";
import { field } from "../play/widgets.js";
import { argued, argumentView } from "./argument.js";

const link = (href, text) => element("a", { href }, text);
const way = (...words) => element("li", {}, words);

export class TypedRecord {
  #draft;

  constructor(game, draft, keep) {
    this.#draft = draft;
    const record = element("textarea", {
      rows: 14,
      spellcheck: false,
      value: draft.record ?? "",
      placeholder: `Game: ${game.seats ? game.id : "…"}\n\n[play]\n…`,
      oninput: () => keep((draft.record = record.value)),
    });
    // Only a draft from a game's page has seats of its own.
    const parts = draft.seats
      ? [field("The position as a record. Changing it does not change the game.", record)]
      : [waysIn(game), field("Or paste a typed record", record)];
    fill(byId("way-in"), parts).hidden = false;
    fill(byId("argument"), argumentView(draft.seats ?? game.seats, draft, keep));
  }

  asked() {
    fill(byId("fault"));
    if (!this.#draft.record?.trim()) throw new Error("Paste a record first, or take one of the ways above.");
    return { record: this.#draft.record, ...argued(this.#draft) };
  }
}

function waysIn({ title, seats }) {
  const stored = way("If it was played here, ", link("/", "open it"), ".");
  const ways = seats
    ? [
        stored,
        way("If not, ", link("/#create", "start a game"), " of it with declared dice, and answer as your table did."),
      ]
    : [
        stored,
        way("If it was played in VASSAL, ", link("/#drop", "drop its module and logs"), " on the home page."),
        way("If it was played on a table, ", link("/new", "set it up"), " and make the moves."),
      ];
  const why = seats
    ? `${title} cannot begin from a position: the referee needs the facts from the start of the game.`
    : "A game whose rules are not here gets a sheet of the evidence, with no judgment.";
  return [
    element("p", {}, why),
    element("ul", {}, ways),
    element("p", {}, "Then go to the disputed moment, and press ", element("b", {}, "Settle a dispute"), "."),
  ];
}
