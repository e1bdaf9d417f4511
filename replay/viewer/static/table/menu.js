// The menu of the chosen pieces: what can be done to them, each with its key.

import { listKeys } from "../controls/keys.js";
import { byId, counted, element, fill } from "../core/dom.js";
import { button, form } from "../play/widgets.js";
import { pieceButton } from "./dragging.js";
import { listed, quoted } from "./orders.js";

const [PIECE_PIXELS, CARD_PIXELS] = [40, 150];
const MOST_SHOWN = 24;
const QUARTER_TURN = 90;
const HEX_SIDE = 60;
const KEYS = {
  "Move the chosen pieces, then arrows and Enter": ["M"],
  "Flip or mark them": ["F", "T"],
  "Rotate them left or right": ["Q", "E"],
  "Remove or restore them": ["Delete"],
  "Play or discard the chosen cards": ["P", "X"],
};

export class PieceMenu {
  #root = element("div", { id: "piece-menu", role: "group", ariaLabel: "Chosen pieces", hidden: true });
  #page;
  #handling;
  #verbs;
  #isCard;
  #actions = [];
  #drawn;
  /** The pieces for which a mark is being typed. */
  #marking;
  /** The marks that this player has used, to suggest again. */
  #marks = new Set();

  constructor(page, handling, { verbs, isCard }) {
    [this.#page, this.#handling, this.#verbs, this.#isCard] = [page, handling, verbs, isCard];
    byId("inspector").after(this.#root);
    for (const [purpose, keys] of Object.entries(KEYS)) listKeys(purpose, keys);
  }

  actionFor(pressed) {
    const name = pressed === "Backspace" ? "delete" : pressed.toLowerCase();
    return this.#actions.find(({ key }) => key?.toLowerCase() === name)?.act;
  }

  /** Drawn again only when the pieces have changed, so that the other player's moves lose nothing that is being typed. */
  show(pieces, lifted) {
    if (!lifted && this.#marking === listed(pieces)) return;
    this.#marking = undefined;
    const now = JSON.stringify([lifted ? listed(pieces) : pieces, lifted, this.#handling.adding]);
    if (now === this.#drawn) return;
    this.#drawn = now;
    const focused = this.#root.querySelector(":focus-visible");
    this.#root.hidden = !pieces.length;
    this.#actions = pieces.length && !lifted ? this.#actionsOn(pieces) : [];
    if (pieces.length) this.#fill(pieces, lifted ? this.#whereView() : this.#choiceView(pieces));
    if (!focused) return;
    const again =
      pieces.length && [...this.#root.querySelectorAll("button")].find(({ value }) => value === focused.value);
    if (again) again.focus({ preventScroll: true });
  }

  #fill(pieces, ...content) {
    const [{ id, face, spot }] = pieces;
    const title = pieces.length > 1 ? counted(pieces.length, "piece") : face.name || id;
    const about = pieces.length === 1 && [spot?.at, ...(face.marks ?? [])].filter(Boolean).join(" · ");
    const close = element(
      "button",
      { className: "close", ariaLabel: "Close", onclick: () => this.#handling.choose([]) },
      "×",
    );
    fill(this.#root, element("h4", {}, title, " ", element("small", {}, about)), content, close);
  }

  #actionsOn(pieces) {
    const [handling, names, { source }] = [this.#handling, listed(pieces), pieces[0]];
    const order = (verb, rest = "") => ({ verb, act: () => handling.give(`${verb} ${names}${rest}`, { pieces }) });
    /** An order after which the pieces are elsewhere. Those that are left to choose are `next`. */
    const parting = (verb, next = []) => ({
      verb,
      act: async () => (await order(verb).act()) && this.#succeed(pieces, next),
    });
    const move = (label, verb) => ({ label, key: "M", verb, act: () => handling.lift(handling.chosen) });
    const discard = { label: "Discard", key: "X", ...parting("discard") };
    const turn = this.#turnOf(pieces[0]);
    const removed = pieces.map(({ id, face }) => ({ id, face, source: "removed" }));
    const fromPiles = pieces.every(({ id }) => this.#isCard(id));
    const actions = {
      table: [
        move("Move", "move"),
        { label: "Flip", key: "F", ...order("flip") },
        { label: "↺", name: "Rotate left", key: "Q", ...order("rotate", ` by -${turn}`) },
        { label: "↻", name: "Rotate right", key: "E", ...order("rotate", ` by ${turn}`) },
        { label: "Mark…", key: "T", verb: "mark", act: () => this.#askMark(pieces) },
        { label: "Remove", key: "Delete", ...parting("remove", removed) },
        fromPiles && discard,
        fromPiles && { label: "Return", name: "Return to its pile", ...parting("return") },
      ],
      hand: [{ label: "Play", key: "P", ...parting("play") }, move("Play on the map…", "play"), discard],
      removed: [{ label: "Restore", key: "Delete", ...parting("restore") }, move("Restore elsewhere…", "restore")],
    };
    return (actions[source] ?? []).filter((action) => action && action.verb in this.#verbs);
  }

  /** Choose `next`, unless the player has meanwhile chosen something else. */
  #succeed(pieces, next) {
    if (this.#handling.chosen.every(({ id }) => pieces.some((piece) => piece.id === id))) this.#handling.choose(next);
  }

  #turnOf({ spot }) {
    const sheets = this.#page.map.counters.surface.places?.sheets ?? [];
    return spot && sheets.some(({ layout }) => layout.grid && layout.grid.shape !== "square") ? HEX_SIDE : QUARTER_TURN;
  }

  #choiceView(pieces) {
    const [handling, [first]] = [this.#handling, pieces];
    const actionView = ({ label, name = label, key, act }) =>
      Object.assign(button(label, act), {
        value: name,
        ariaLabel: name,
        title: key ? `${name} (${key})` : name,
        ariaKeyShortcuts: key,
      });
    const more = () => {
      handling.adding = !handling.adding;
      handling.refresh();
    };
    const history = () => this.#page.emit("pick", { piece: first.id });
    const link = (label, onclick, properties) => element("button", { value: label, onclick, ...properties }, label);
    return [
      first.source === "hand" && element("div", { className: "stack" }, pieceButton(handling, first, CARD_PIXELS)),
      first.spot && this.#stackView(pieces),
      element("div", { className: "row" }, this.#actions.map(actionView)),
      first.spot &&
        element(
          "p",
          { className: "links" },
          link("Choose more", more, { ariaPressed: handling.adding, title: "Or click or drag with Shift held" }),
          pieces.length === 1 && link("Its history", history),
        ),
    ];
  }

  /** The stacks of the chosen pieces, top first. A click on one of a whole stack chooses it alone. */
  #stackView(pieces) {
    const handling = this.#handling;
    const stacks = new Map(pieces.map(({ spot }) => [`${spot.x},${spot.y}`, spot]));
    const all = [...stacks.values()].slice(0, MOST_SHOWN).flatMap((spot) => handling.stackAt(spot).reverse());
    const whole = stacks.size === 1 && all.length === pieces.length;
    const view = (piece) =>
      pieceButton(handling, piece, PIECE_PIXELS, {
        ariaPressed: pieces.some(({ id }) => id === piece.id),
        onclick: () => (whole ? handling.choose([piece]) : handling.toggle([piece])),
      });
    return all.length > 1 && element("div", { className: "stack" }, all.map(view));
  }

  #whereView() {
    const name = element("input", {
      name: "place",
      required: true,
      autocomplete: "off",
      ariaLabel: "Place",
      placeholder: "or name a place",
    });
    const { timeline, position } = this.#page;
    const labels = Object.values(timeline.scene(position).tabletop.surfaces).flatMap(({ layers }) =>
      layers.flatMap(({ label }) => label || []),
    );
    const boxes = element(
      "datalist",
      { id: "box-names" },
      labels.map((value) => element("option", { value })),
    );
    name.setAttribute("list", boxes.id);
    const submit = () => this.#handling.putAt(name.value.trim());
    return [
      element("p", {}, "Click where it goes, or use the arrows and Enter."),
      form({ className: "row" }, submit, name, boxes, element("button", { className: "action" }, "Put")),
    ];
  }

  #askMark(pieces) {
    [this.#marking, this.#drawn] = [listed(pieces), undefined];
    const borne = new Set(pieces.flatMap(({ face }) => face.marks ?? []));
    const give = (verb, mark) => {
      this.#marks.add(mark);
      this.#handling.give(`${verb} ${listed(pieces)} as ${quoted(mark)}`);
      this.#marking = undefined;
      this.#handling.refresh();
    };
    const known = (mark) =>
      borne.has(mark) ? button(`Unmark ${mark}`, () => give("unmark", mark)) : button(mark, () => give("mark", mark));
    const text = element("input", {
      required: true,
      autocomplete: "off",
      ariaLabel: "Mark",
      placeholder: "such as disrupted",
    });
    this.#fill(
      pieces,
      form(
        { className: "row" },
        () => give("mark", text.value.trim()),
        text,
        element("button", { className: "action" }, "Mark"),
      ),
      element("div", { className: "row" }, [...new Set([...borne, ...this.#marks])].map(known)),
    );
    text.focus({ preventScroll: true });
  }
}
