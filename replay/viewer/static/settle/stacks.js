// The pieces of a position: a card for each area, and a tray of counters under the one that is being filled.

import { byId, element, fill } from "../core/dom.js";
import { LIT } from "../core/links.js";
import { areaName } from "../core/places.js";
import { SET_UP } from "../core/timeline.js";
import { distance } from "../map/geometry.js";
import { button, field, select } from "../play/widgets.js";
import { areaOptions, notationOf, pickView, textView } from "./controls.js";

const AROUND = 12;

const bare = (name) => name.toLowerCase().replace(/[\s-]/g, "");

export class Stacks {
  #page;
  #form;
  /** Each is `{ area, chosen, pieces }`, and each piece `{ id, chosen, values }`. */
  #stacks;
  #changed;
  #list;
  #cards = element("div", {});
  /** The stack that the tray adds to. */
  #open;

  constructor(page, form, stacks, changed) {
    [this.#page, this.#form, this.#stacks, this.#changed] = [page, form, stacks, changed];
    const noun = page.board.area_noun;
    const label = `Put pieces in a ${noun}`;
    const options = [["", `Choose a ${noun}, or click it on the map`], ...areaOptions(page.board.areas)];
    this.#list = select({ ariaLabel: label }, options);
    this.#list.onchange = () => {
      this.#choose(this.#list.value);
      this.#frame();
    };
    fill(byId("stacks"), this.#cards, field(label, this.#list));
    page.on("pick", ({ area }) => {
      this.#choose(area);
      this.#focusTray();
    });
    this.#draw();
    this.#frame();
  }

  lines() {
    return this.#stacks.flatMap((stack) => this.#linesOf(stack));
  }

  /** Show in each empty box of values what the referee takes them to be. */
  showFaces() {
    const { pieces } = this.#page.timeline.scene(SET_UP);
    for (const box of this.#cards.querySelectorAll("[name]")) box.placeholder = pieces?.[box.name]?.face ?? "";
  }

  #linesOf({ area, chosen, pieces }) {
    const written = pieces.map(({ id, chosen, values }) =>
      [id, ...notationOf(this.#form.pieces[id].picks, chosen), values ?? ""].join(" ").trim(),
    );
    const about = notationOf(this.#form.area, chosen).map((line) => line.replace("{area}", area));
    return written.length ? [`${area}: ${written.join(", ")}`, ...about] : about;
  }

  /** Open an area's card, and drop the cards that say nothing. */
  #choose(area) {
    const kept = this.#stacks.filter((stack) => this.#linesOf(stack).length);
    this.#open = kept.find((stack) => stack.area === area);
    if (area && !this.#open) kept.push((this.#open = { area, chosen: {}, pieces: [] }));
    this.#stacks.splice(0, Infinity, ...kept);
    this.#list.value = area;
    this.#page.overlay("chosen", area && { areas: [{ id: area, colour: LIT }] });
    this.#draw();
  }

  /** Bring the stacks into view, with the areas around them. */
  #frame() {
    const { areas } = this.#page.board;
    const around = ({ centre }) =>
      areas.toSorted((one, other) => distance(centre, one.centre) - distance(centre, other.centre)).slice(0, AROUND);
    const used = areas.filter(({ id }) => this.#stacks.some(({ area }) => area === id));
    const ids = used.flatMap(around).map(({ id }) => id);
    this.#page.emit("frame", ids);
  }

  #draw() {
    fill(
      this.#cards,
      this.#stacks.map((stack) => this.#card(stack)),
    );
    this.showFaces();
  }

  #edited() {
    this.#changed();
    this.#draw();
  }

  #focusTray() {
    this.#cards.querySelector("[type=search]")?.focus();
  }

  #card(stack) {
    const name = areaName(this.#page.board, stack.area);
    const reopen = () => {
      this.#choose(stack.area);
      this.#focusTray();
    };
    return element(
      "div",
      { className: "stack", role: "group", ariaLabel: name },
      element(
        "div",
        { className: "row" },
        element("h3", {}, name),
        this.#form.area.map((pick) => pickView(pick, stack.chosen, this.#changed)),
      ),
      stack.pieces.map((piece) => this.#row(stack, piece)),
      stack === this.#open ? this.#tray(stack) : button("Add pieces", reopen, "small"),
    );
  }

  #row(stack, piece) {
    const { picks, values } = this.#form.pieces[piece.id];
    const remove = () => {
      stack.pieces.splice(stack.pieces.indexOf(piece), 1);
      this.#edited();
    };
    const box = { name: piece.id, maxLength: 20, title: `Its ${values}, if your counter differs` };
    return element(
      "div",
      { className: "row piece", role: "group", ariaLabel: piece.id },
      element("b", {}, piece.id),
      values && textView("Real values", piece, "values", this.#changed, box),
      picks.map((pick) => pickView(pick, piece.chosen, this.#changed)),
      Object.assign(button("×", remove, "small"), { ariaLabel: `Remove ${piece.id}` }),
    );
  }

  #tray(stack) {
    const placed = new Set(this.#stacks.flatMap(({ pieces }) => pieces.map(({ id }) => id)));
    const free = Object.keys(this.#form.pieces).filter((id) => !placed.has(id));
    const seatOf = (id) => this.#page.board.counters[id]?.seat;
    const friendly = (id) => seatOf(id) === seatOf(stack.pieces[0]?.id);
    free.sort((one, other) => friendly(other) - friendly(one) || one.localeCompare(other, "en", { numeric: true }));
    const matching = () => free.filter((id) => bare(id).includes(bare(search.value)));
    const add = (id) => {
      stack.pieces.push({ id, chosen: {} });
      this.#edited();
      this.#focusTray();
    };
    const counter = (id) => {
      const view = button(id, () => add(id), "small");
      view.style.borderLeftColor = this.#page.board.counters[id].colour;
      return view;
    };
    const counters = element("div", { className: "tray" }, free.map(counter));
    const search = element("input", {
      type: "search",
      placeholder: "Click it below, or type its name and press Enter",
      oninput: () => fill(counters, matching().length ? matching().map(counter) : "No free piece has that name."),
      onkeydown: ({ key }) => {
        const found = matching();
        const id = found.length === 1 ? found[0] : found.find((one) => bare(one) === bare(search.value));
        if (key === "Enter" && id) add(id);
      },
    });
    return [field("Add a piece", search), counters];
  }
}
