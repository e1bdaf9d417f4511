// A field that names pieces. It lists those of one area at a time, and takes clicks on the map.

import { capitalised, element, fill } from "../core/dom.js";
import { areaName, counterOf } from "../core/places.js";
import { button } from "../play/widgets.js";
import { chip, enter, namesIn, textInput, toggled } from "./fields.js";

/** So few pieces are all listed at once, wherever they are. */
const FEW = 8;

const pickers = new WeakMap();

/** The picker whose input this is, if any. */
export const pickerOf = (input) => pickers.get(input);

export class Picker {
  view = element("div", { className: "picker" });
  input;
  hint;
  /** The area whose pieces are listed. */
  area;
  #menu = element("select", { oninput: (event) => event.stopPropagation(), onchange: () => this.narrow(this.#menu.value) });
  #chips = element("div", { className: "chips" });
  #board;
  #pieces;
  #many;
  /** The piece that this field's must oppose, once that is picked. */
  #opposed;

  /** `pieces` are the scene's. `hint.lately` is the area that the field last listed. */
  constructor(board, pieces, parameter, hint, typed) {
    [this.#board, this.#pieces, this.hint, this.#many] = [board, pieces, hint, parameter.many];
    const title = capitalised(parameter.label);
    this.input = Object.assign(textInput(parameter, this.#many || hint.pieces.includes(typed) ? typed : ""), {
      ariaLabel: title,
      placeholder: "Click or type",
    });
    this.#menu.ariaLabel = `${title}: in which area`;
    this.area = this.at(this.picked.at(-1)) ?? (hint.area || hint.lately);
    this.input.addEventListener("input", () => this.narrow(this.at(this.picked.at(-1)) ?? this.area));
    pickers.set(this.input, this);
    const controls = element("div", { className: "beside" }, this.input, this.#menu);
    fill(this.view, element("div", { className: "field" }, element("span", {}, title), controls), this.#chips);
    this.#draw();
  }

  get picked() {
    return namesIn(this.input.value).filter((name) => this.hint.pieces.includes(name));
  }

  at(piece) {
    return this.#pieces[piece]?.at;
  }

  takes(piece) {
    return this.hint.pieces.includes(piece) && (!this.#opposed || this.#seat(piece) !== this.#seat(this.#opposed));
  }

  within(area) {
    return this.hint.pieces.filter((piece) => this.at(piece) === area && this.takes(piece));
  }

  pick(piece) {
    enter(this.input, this.#many ? toggled(this.input.value, piece) : piece);
  }

  narrow(area) {
    this.area = area;
    this.#draw();
  }

  /** Offer only the enemies of `piece`, and at first those in its own area. */
  oppose(piece) {
    if (piece === this.#opposed) return;
    this.#opposed = piece;
    if (this.picked.length && !this.picked.every((one) => this.takes(one))) this.input.value = "";
    const likely = [this.at(this.picked[0]), this.at(piece), this.area, this.hint.lately];
    this.narrow(likely.find((area) => this.within(area).length));
  }

  #seat(piece) {
    return counterOf(this.#board, piece, this.#pieces[piece]).seat;
  }

  #draw() {
    const all = this.hint.pieces.filter((piece) => this.takes(piece));
    const byArea = Map.groupBy(all, (piece) => this.at(piece));
    const named = [...byArea].map(([value, there]) => [value, `${areaName(this.#board, value)} (${there.length})`]);
    const options = [["", "In which area?"], ...named.sort(([, one], [, other]) => one.localeCompare(other))];
    fill(this.#menu, options.map(([value, label]) => element("option", { value }, label)));
    this.#menu.value = byArea.has(this.area) ? this.area : "";
    this.#menu.hidden = all.length <= FEW;
    const listed = this.#menu.hidden ? all : (byArea.get(this.area) ?? []);
    const focused = [...this.#chips.children].indexOf(document.activeElement);
    fill(this.#chips, listed.map((piece) => this.#chip(piece)), this.#many && listed.length > 1 && this.#everyButton(listed));
    this.#chips.children[focused]?.focus();
  }

  #chip(piece) {
    const { face, marks = [] } = this.#pieces[piece] ?? {};
    const note = [face, ...marks].filter(Boolean).join(" ") || undefined;
    const label = [piece, note && [" ", element("small", {}, note)]];
    const view = chip(piece, label, this.picked.includes(piece), () => this.pick(piece));
    view.style.borderLeftColor = this.#board.sides.find(({ seat }) => seat === this.#seat(piece))?.colour;
    return view;
  }

  #everyButton(listed) {
    const [picked, all] = [this.picked, listed.every((piece) => this.picked.includes(piece))];
    const others = picked.filter((piece) => !listed.includes(piece));
    return button(all ? "None" : "All", () => enter(this.input, [...others, ...(all ? [] : listed)].join(", ")), "chip every");
  }
}
