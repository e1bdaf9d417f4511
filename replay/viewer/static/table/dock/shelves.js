// Pieces beside the map, to be dragged onto it: the tray, the schematic's, those removed, and the player's hand.

import { counted, element, fill } from "../../core/dom.js";
import { button, field, form } from "../../play/widgets.js";
import { pieceButton } from "../dragging.js";
import { quoted } from "../orders.js";

const PIECE_PIXELS = 52;
/** A shelf shows no more pieces than this. The others are found by name. */
const MOST_SHOWN = 60;

/** A row of pieces under a title. It is drawn again only when they change, since one may be under a finger. */
class Shelf {
  #row = element("div", { className: "pieces" });
  #rest = element("small");
  #handling;
  #click;
  #faces = [];
  #ids;

  constructor(title, handling, click) {
    [this.#handling, this.#click] = [handling, click];
    this.view = element(
      "div",
      { className: "shelf", role: "group", ariaLabel: title },
      element("h4", {}, title, this.#rest),
      this.#row,
    );
  }

  show(all) {
    const pieces = all.slice(0, MOST_SHOWN);
    const ids = JSON.stringify(pieces.map(({ id, spot }) => [id, spot]));
    this.view.hidden = !pieces.length;
    fill(this.#rest, all.length > pieces.length && ` and ${all.length - pieces.length} more`);
    if (
      ids === this.#ids &&
      pieces.every(({ face, source }, index) => source === "hand" || face === this.#faces[index])
    )
      return;
    [this.#ids, this.#faces] = [ids, pieces.map(({ face }) => face)];
    const name = ({ source, face }) => source === "hand" && element("span", {}, face.name);
    fill(
      this.#row,
      pieces.map((piece) =>
        pieceButton(this.#handling, piece, PIECE_PIXELS, { onclick: () => this.#click(piece) }, name(piece)),
      ),
    );
  }
}

/** The pieces that are not on the map. The field finds one of them by name, or else makes a new piece of that name. */
export function piecesTool(page, handling) {
  const tray = new Shelf("Tray", handling, (piece) => handling.lift([piece]));
  const schematic = new Shelf("From the schematic", handling, (piece) => handling.lift([piece]));
  const removed = new Shelf("Removed", handling, (piece) => handling.choose([piece]));
  const name = element("input", { required: true, autocomplete: "off", placeholder: "Name", oninput: () => show() });
  let table = {};

  function listed() {
    const { timeline, position } = page;
    const { spots } = timeline.scene(position).tabletop;
    const gone = ({ id, name: called }) => ({
      id,
      source: "removed",
      face: timeline.history(id).at(-1)?.face ?? { name: called },
    });
    const waiting = Object.keys(spots).filter((id) => spots[id].surface === table.tray);
    const own = (table.on_schematic ?? []).map((id) => ({ id, source: "schematic", face: { name: id } }));
    return [waiting.map((id) => handling.onTable(id)), own, (table.removed ?? []).map(gone)];
  }

  function show() {
    const sought = name.value.trim().toLowerCase();
    const [waiting, own, gone] = listed().map((pieces) =>
      pieces.filter(({ face }) => face.name.toLowerCase().includes(sought)),
    );
    tray.show(waiting);
    schematic.show(own);
    removed.show(gone);
  }

  function bring() {
    const called = name.value.trim();
    const known = listed()
      .flat()
      .find(({ face }) => face.name.toLowerCase() === called.toLowerCase());
    name.value = "";
    show();
    handling.lift([known ?? { id: called, source: "new", face: { name: called } }]);
  }

  const add = element("button", { className: "action" }, "Place…");
  const finder = form({ className: "with-button finder" }, bring, field("Find or add a piece", name), add);
  return {
    view: element("div", { className: "tool" }, finder, tray.view, schematic.view, removed.view),
    show: (answer) => show((table = answer.table ?? {})),
  };
}

/** The hand, each cup and deck, and the cards and chits that have come out of them. */
export function cardsTool(page, handling) {
  const hand = new Shelf("Your hand", handling, (piece) => handling.choose([piece]));
  const out = new Shelf("Face up", handling, (piece) => handling.choose([piece]));
  const [piles, others] = [element("div", { className: "piles" }), element("small")];
  const views = new Map();

  function pileView(name) {
    const counts = element("small");
    const act = (label, order, subject) =>
      Object.assign(
        button(label, () => handling.give(order, subject)),
        { ariaLabel: `${label}: ${name}` },
      );
    const draws = [
      act("Draw to hand", `draw from ${quoted(name)} to hand`, { pile: name }),
      act("Draw openly", `draw from ${quoted(name)}`, { pile: name }),
    ];
    const reshuffle = act("Reshuffle", `reshuffle ${quoted(name)}`);
    piles.append(
      element("div", {}, element("h4", {}, name, " ", counts), element("div", { className: "row" }, draws, reshuffle)),
    );
    return ({ left, discards }) => {
      fill(counts, `${left} left`, discards > 0 && `, ${discards} discarded`);
      for (const draw of draws) draw.disabled = !left;
      reshuffle.hidden = !discards;
    };
  }

  function show({ table }) {
    hand.show(table.hand.map(({ id, face }) => ({ id, face, source: "hand" })));
    const lying = table.piles.flatMap((pile) => pile.out).flatMap((id) => handling.onTable(id) ?? []);
    out.show(lying.sort((one, other) => other.spot.order - one.spot.order || other.spot.height - one.spot.height));
    for (const pile of table.piles) {
      if (!views.has(pile.name)) views.set(pile.name, pileView(pile.name));
      views.get(pile.name)(pile);
    }
    const held = Object.entries(table.hands).filter(([seat, count]) => seat !== page.seat && count);
    fill(
      others,
      held.map(([seat, count]) => `${seat} holds ${counted(count, "card")}`),
    );
  }

  return { view: element("div", { className: "tool" }, hand.view, piles, others, out.view), show };
}
