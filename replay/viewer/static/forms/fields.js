// One parameter of a prompt as a control. Each has an input or a menu with the parameter's name.

import { capitalised, element } from "../core/dom.js";
import { areaName } from "../core/places.js";
import { button, field, select } from "../play/widgets.js";

const LONGEST_TEXT = 300;

let lists = 0;

export const namesIn = (text) => text.split(",").flatMap((name) => name.trim() || []);

/** A list with commas, with a name added, or taken out if it was there. */
export function toggled(text, name) {
  const names = namesIn(text);
  return (names.includes(name) ? names.filter((one) => one !== name) : [...names, name]).join(", ");
}

/** Whether a control is empty, or holds only a value that was kept or suggested. */
export const isOpen = (control) => !control.value || control.hasAttribute("data-kept");

/** Set a control as if the player had. */
export function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A button that stays down while its value is picked. */
export const chip = (value, label, pressed, onclick) =>
  Object.assign(button(label, onclick, "chip"), { value, ariaPressed: String(pressed) });

/** The plain control: a menu, a number or a text. `labels` are those of the `choices`, in their order. */
export function fieldView(board, parameter, typed = "") {
  const { name, label, kind, least, most, choices, labels = [], likely = [] } = parameter;
  const title = capitalised(label);
  if (kind === "choice") {
    const options = choices.map((choice, index) => [choice, labels[index] ?? areaName(board, choice)]);
    const menu = select({ name, required: true }, choices.length === 1 ? options : [["", "Choose…"], ...options]);
    if (choices.includes(typed)) menu.value = typed;
    return field(title, menu);
  }
  if (kind === "number") {
    const bounds = { min: least ?? "", max: most ?? "", placeholder: range(least, most) };
    const value = least === most ? (least ?? typed) : typed;
    return field(title, element("input", { name, type: kind, required: true, autocomplete: "off", value, ...bounds }));
  }
  const input = textInput(parameter, typed);
  if (!likely.length) return field(title, input);
  const suggestions = likely.map((value) => element("option", { value }));
  const list = element("datalist", { id: `likely-${++lists}` }, suggestions);
  input.setAttribute("list", list.id);
  return [field(title, input), list];
}

export function textInput({ name, many = false }, value) {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", maxLength: LONGEST_TEXT };
  const input = element("input", { name, required: true, value, ...plain });
  input.toggleAttribute("data-many", many);
  return input;
}

function range(least, most) {
  const [from, to] = [least, most].map(Number.isInteger);
  return from && to ? `${least} to ${most}` : from ? `${least} or more` : to ? `${most} or less` : "";
}

/** A list with commas, and a chip for each name that it may hold. */
export function ticksView(board, parameter, { labels }, typed) {
  const view = element("div", { className: "picker" }, fieldView(board, parameter, typed));
  const input = view.querySelector("input");
  const chipFor = ([value, label]) => chip(value, label, false, () => enter(input, toggled(input.value, value)));
  const chips = Object.entries(labels).map(chipFor);
  const press = () => chips.forEach((one) => (one.ariaPressed = String(namesIn(input.value).includes(one.value))));
  input.addEventListener("input", press);
  press();
  view.append(element("div", { className: "chips" }, chips));
  return view;
}

/** Choices of which some are closed, as a list in which each of those says why. The open ones come first. */
export function listView({ name, label, choices }, { labels, closed }, typed) {
  const line = (value) => {
    const [checked, disabled] = [value === typed, value in closed];
    const radio = element("input", { type: "radio", name, value, required: true, checked, disabled });
    return element("label", {}, radio, element("span", {}, labels[value], disabled && element("small", {}, closed[value])));
  };
  const lines = [...choices.filter((value) => !(value in closed)), ...choices.filter((value) => value in closed)].map(line);
  return element("div", { className: "listing", role: "radiogroup", ariaLabel: label }, lines);
}
