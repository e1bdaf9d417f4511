// Orders with free values, as forms made from their descriptions.

import { capitalised, element, fill } from "../core/dom.js";
import { areaName } from "../core/places.js";
import { button, field, form, select, submitButton } from "./widgets.js";

/** More orders than this are chosen from a menu, and not by buttons. */
const MOST_BUTTONS = 10;
const LONGEST_TEXT = 300;

let lists = 0;

/** Several prompts, of which one is open at a time. What is typed stays until its order is taken. */
export class Prompts {
  view = element("div", { className: "prompts" });
  #board;
  #give;
  #described;
  #question;
  #prompts = [];
  #open;
  /** By a prompt's `form`, its values by name. */
  #drafts = new Map();

  /** `give` is passed the order and the form, and resolves with whether the order was taken. */
  constructor(board, give) {
    [this.#board, this.#give] = [board, give];
  }

  /** Show these prompts. `question` is that of the decision which they answer, if there is one. */
  offer(prompts, question) {
    this.#question = question;
    const described = JSON.stringify(prompts);
    if (described === this.#described) return;
    const same = prompts.find((prompt) => prompt.form === this.#open?.form && prompt.label === this.#open.label);
    const typing = this.view.contains(document.activeElement) && document.activeElement.name;
    [this.#described, this.#prompts] = [described, prompts];
    this.#show(same);
    if (same && typing) this.view.querySelector("form").elements[typing]?.focus();
  }

  #show(wanted) {
    const prompts = this.#prompts;
    const open = (this.#open = prompts.length === 1 && prompts[0].parameters.length ? prompts[0] : wanted);
    if (open) return fill(this.view, this.#formView(open));
    if (prompts.length <= MOST_BUTTONS) {
      const buttons = prompts.map((prompt) => this.#buttonFor(prompt));
      return fill(this.view, element("div", { className: "row" }, buttons));
    }
    const menu = select({}, prompts.map(({ label }, index) => [index, label]));
    const choose = () => this.#choose(prompts[menu.value]);
    const next = element("button", { className: "action" }, "Fill in…");
    return fill(this.view, form({ className: "with-button" }, choose, field("Which order", menu), next));
  }

  /** A prompt's button. A prompt with no values is an order that is illegal just now, and sending it shows why. */
  #buttonFor(prompt) {
    if (!prompt.parameters.length) return button(prompt.label, () => this.#give(prompt.form), "choice barred");
    return button(`${prompt.label}…`, () => this.#choose(prompt), "choice");
  }

  #choose(prompt) {
    this.#show(prompt).querySelector("[name], .primary, .choice, select").focus();
  }

  #formView(prompt) {
    const draft = this.#drafts.get(prompt.form) ?? {};
    const fields = prompt.parameters.map((parameter) => fieldView(this.#board, parameter, draft[parameter.name]));
    const submit = async (values) => {
      const order = prompt.form.replace(/\{(\w+)\}/g, (_, name) => values.get(name).trim());
      if (!(await this.#give(order, view))) return;
      this.#drafts.delete(prompt.form);
      if (this.#open?.form !== prompt.form) return;
      if (this.view.contains(document.activeElement)) this.#choose();
      else this.#show();
    };
    const oninput = () => this.#drafts.set(prompt.form, Object.fromEntries(new FormData(view)));
    const title = element("h4", {}, prompt.label, " ", prompt.rule && element("cite", {}, prompt.rule));
    const back = this.#prompts.length > 1 && button("Back", () => this.#choose());
    const view = form(
      { className: "prompt", ariaLabel: prompt.label, oninput },
      submit,
      back && element("div", { className: "taken" }, title, back),
      element("div", { className: "fields" }, fields),
      // Do not repeat a label that is the question, which is shown above the form.
      submitButton(prompt.label === this.#question ? "Declare it" : prompt.label),
    );
    return view;
  }
}

export function fieldView(board, { name, label, kind, least, most, many = false, choices, labels = [], likely = [] }, typed = "") {
  const title = capitalised(label);
  if (kind === "choice") {
    const options = choices.map((choice, index) => [choice, labels[index] ?? areaName(board, choice)]);
    const menu = select({ name, required: true }, choices.length === 1 ? options : [["", "Choose…"], ...options]);
    if (choices.includes(typed)) menu.value = typed;
    return field(title, menu);
  }
  const input = element("input", { name, type: kind, required: true, autocomplete: "off", value: typed });
  if (kind === "number") {
    Object.assign(input, { min: least ?? "", max: most ?? "", placeholder: range(least, most) });
    if (least === most) input.value = least ?? typed;
    return field(title, input);
  }
  Object.assign(input, { maxLength: LONGEST_TEXT, autocapitalize: "off" });
  input.toggleAttribute("data-many", many);
  if (!likely.length) return field(title, input);
  const suggestions = likely.map((value) => element("option", { value }));
  const list = element("datalist", { id: `likely-${++lists}` }, suggestions);
  input.setAttribute("list", list.id);
  return [field(title, input), list];
}

function range(least, most) {
  const [from, to] = [least, most].map(Number.isInteger);
  return from && to ? `${least} to ${most}` : from ? `${least} or more` : to ? `${most} or less` : "";
}

/** The prompt for dice that a player throws at the table. */
export function throwPrompt({ dice, sides }, rule) {
  const parameters = Array.from({ length: dice }, (_, index) => ({
    name: `die${index + 1}`,
    label: dice > 1 ? `Die ${index + 1}` : "Die",
    kind: "number",
    least: 1,
    most: sides,
  }));
  return { form: `roll ${parameters.map(({ name }) => `{${name}}`).join(" ")}`, label: "Declare the throw", parameters, rule };
}
