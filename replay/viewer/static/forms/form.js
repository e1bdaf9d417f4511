// One prompt as a form: its fields, what each suggests for the others, and the odds of the order that they make.

import { gameRequest } from "../core/api.js";
import { element, fill, filled } from "../core/dom.js";
import { citationView } from "../core/links.js";
import { chancesView } from "../play/odds.js";
import { button, form, submitButton } from "../play/widgets.js";
import { enter, fieldView, isOpen, listView, ticksView } from "./fields.js";
import { Picker } from "./picker.js";

/** A form whose one value has no more choices than this, and names them, is a button for each. */
const MOST_ANSWERS = 6;
const COLOURS = { place: "#f2c230", attack: "#d7261e" };
const NO_HINT = { labels: {}, closed: {}, pieces: [], places: {}, sorts: {} };

const hasAny = (mapping) => Object.keys(mapping).length > 0;

export class PromptForm {
  view;
  prompt;
  #page;
  #memory;
  #pickers = new Map();
  #odds = element("div", { className: "foreseen", ariaLive: "polite" });
  /** The order whose odds are shown or awaited, and the sorts of value for which suggestions were last entered. */
  #weighed;
  #sorts;

  /** `give` resolves with whether the order was taken, and `given` is then called. `back` closes the form, if it can close. */
  constructor(prompt, { page, memory, action, back, give, given }) {
    [this.prompt, this.#page, this.#memory] = [prompt, page, memory];
    const send = async (values) => {
      if (!(await give(this.#order(values), this.view))) return;
      memory.keepGiven(prompt, values);
      for (const [name, { area }] of this.#pickers) memory.areas[name] = area;
      given();
    };
    const title = element("h4", {}, prompt.label, " ", prompt.rule && citationView(page, prompt.rule));
    this.view = form(
      { className: "prompt", ariaLabel: prompt.label },
      () => send(this.#values),
      back && element("div", { className: "taken" }, title, button("Back", back)),
    );
    const answers = this.#answers(send);
    if (answers) this.view.append(answers);
    else this.#addFields(action);
  }

  submit() {
    this.view.requestSubmit();
  }

  /** An overlay of the pieces picked, their line of fire, and where they may go. */
  marks() {
    const pickers = [...this.#pickers.values()];
    const pieces = pickers.flatMap((picker) => picker.picked);
    if (!pieces.length) return undefined;
    const aimed = pickers.filter(({ hint, picked }) => picked.length && this.#pickers.get(hint.against)?.picked.length);
    const lines = aimed.map((picker) => [this.#pickers.get(picker.hint.against), picker].map((one) => one.at(one.picked[0])));
    return {
      pieces,
      areas: this.prompt.parameters.flatMap(({ name }) => this.#places(name) ?? []).map((id) => ({ id, colour: COLOURS.place })),
      paths: lines.filter(([from, to]) => from !== to).map((areas) => ({ areas, colour: COLOURS.attack, dashed: true, arrow: true })),
    };
  }

  #hint(name) {
    return this.prompt.hints?.[name] ?? NO_HINT;
  }

  get #values() {
    const entered = new FormData(this.view);
    return Object.fromEntries(this.prompt.parameters.map(({ name }) => [name, (entered.get(name) ?? "").trim()]));
  }

  #order(values) {
    const shorter = Object.keys(values).map((name) => !values[name] && this.#hint(name).without);
    return filled(shorter.find(Boolean) ?? this.prompt.form, values);
  }

  get #whole() {
    return [...this.view.querySelectorAll("[name]")].every(({ validity }) => validity.valid);
  }

  #answers(send) {
    const [{ name, kind, choices }, ...others] = this.prompt.parameters;
    const { labels, closed } = this.#hint(name);
    const few = !others.length && kind === "choice" && choices.length <= MOST_ANSWERS;
    if (!few || !hasAny(labels) || hasAny(closed) || this.prompt.rolls) return undefined;
    const answer = (value) => button(labels[value], () => send({ [name]: value }), "choice");
    return element("div", { className: "row" }, choices.map(answer));
  }

  #addFields(action) {
    const { prompt, view } = this;
    const draft = this.#memory.draft(prompt);
    const values = draft?.values ?? this.#memory.last(prompt);
    const fields = prompt.parameters.map((parameter) => this.#field(parameter, values[parameter.name] ?? ""));
    view.append(element("div", { className: "fields" }, fields), this.#odds, submitButton(action));
    for (const control of view.querySelectorAll("[name]:not([type=radio])")) {
      control.required = !this.#hint(control.name).without;
      control.toggleAttribute("data-kept", !draft && control.value !== "");
    }
    view.addEventListener("focusin", ({ target }) => target.hasAttribute("data-kept") && target.select?.());
    view.addEventListener("input", ({ target }) => target.name && this.#entered(target));
    this.#follow();
  }

  #field(described, typed) {
    const { board, timeline } = this.#page;
    const hint = this.#hint(described.name);
    const parameter = hint.without ? { ...described, label: `${described.label} (optional)` } : described;
    if (hint.pieces.length) {
      const lately = this.#memory.areas[parameter.name];
      const picker = new Picker(board, timeline.scene(timeline.last).pieces, parameter, { ...hint, lately }, typed);
      const other = this.#pickers.get(hint.against);
      this.#pickers.set(parameter.name, picker);
      return [other && this.#swapButton(other, picker), picker.view];
    }
    if (hasAny(hint.closed)) return listView(parameter, hint, typed);
    if (!hasAny(hint.labels)) return fieldView(board, parameter, typed);
    if (parameter.many) return ticksView(board, parameter, hint, typed);
    return fieldView(board, { ...parameter, labels: parameter.choices.map((value) => hint.labels[value]) }, typed);
  }

  /** For two fields of which each could name the other's piece, as when fire is returned. */
  #swapButton(first, second) {
    if (!second.hint.pieces.some((piece) => first.hint.pieces.includes(piece))) return undefined;
    const swap = () => {
      const [one, other] = [first.input.value, second.input.value];
      enter(first.input, other);
      enter(second.input, one);
    };
    return Object.assign(button("⇅ Swap", swap, "chip swap"), { ariaLabel: "Swap them" });
  }

  #entered(control) {
    control.removeAttribute("data-kept");
    this.#follow();
    const values = this.#values;
    const own = [...this.view.querySelectorAll("[name]:not([data-kept])")].some(({ name }) => values[name]);
    if (own) this.#memory.keepDraft(this.prompt, { values, order: this.#order(values), whole: this.#whole });
    else this.#memory.drop(this.prompt);
  }

  /** Bring each field into line with the others. */
  #follow() {
    for (const picker of this.#pickers.values()) picker.oppose(this.#pickers.get(picker.hint.against)?.picked[0]);
    this.#suggest();
    for (const { name } of this.prompt.parameters.filter(({ name }) => hasAny(this.#hint(name).places))) {
      const places = this.#places(name);
      for (const option of this.view.elements[name].options) {
        option.hidden = Boolean(places && option.value && !option.selected) && !places.includes(option.value);
      }
    }
    if (this.prompt.rolls) this.#weigh();
  }

  /** The areas that a field may name for every piece that is picked, if that is known. */
  #places(name) {
    const lists = [...this.#pickers.values()].flatMap(({ picked }) => picked).map((piece) => this.#hint(name).places[piece]);
    return lists.length && lists.every(Boolean) ? lists[0].filter((area) => lists.every((list) => list.includes(area))) : undefined;
  }

  /** Enter what the game suggests for the sorts of value now chosen. The player's own value stays, unless it was for other sorts. */
  #suggest() {
    const values = this.#values;
    const sorted = Object.keys(values).filter((name) => hasAny(this.#hint(name).sorts));
    const [before, sorts] = [this.#sorts, sorted.map((name) => this.#hint(name).sorts[values[name]])];
    if (before?.every((sort, index) => sort === sorts[index])) return;
    this.#sorts = sorts;
    for (const { name } of this.prompt.parameters) {
      const [{ suggested }, control] = [this.#hint(name), this.view.elements[name]];
      if (!suggested || (!isOpen(control) && !before?.every(Boolean))) continue;
      control.value = suggested[sorts.join(" / ")] ?? "";
      control.toggleAttribute("data-kept", control.value !== "");
    }
  }

  /** Show the chances of the order as it stands, or why it would be refused. */
  async #weigh() {
    const named = [...this.#pickers.values()].every(({ picked }) => picked.length);
    const order = this.#whole && named ? this.#order(this.#values) : undefined;
    if (order === this.#weighed) return;
    this.#weighed = order;
    this.#odds.ariaBusy = String(Boolean(order));
    const shown = order && (await oddsOf(this.#page, order));
    if (order !== this.#weighed) return;
    this.#odds.ariaBusy = "false";
    fill(this.#odds, shown);
  }
}

async function oddsOf(page, order) {
  try {
    const { odds } = await gameRequest(`/odds?${new URLSearchParams({ order, at: page.timeline.last })}`);
    return odds && chancesView(page, odds);
  } catch ({ message }) {
    return element("p", { className: "message" }, message);
  }
}
