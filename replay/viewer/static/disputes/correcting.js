// The fields of a correction: a declared fact in the form in which it was declared, or a form for the board.

import { element, fill } from "../core/dom.js";
import { gameRequest } from "../core/api.js";
import { fieldView } from "../forms/fields.js";
import { field, select } from "../play/widgets.js";

/** Keeps a form's own names apart from those of the remedy around it. */
const named = (name) => `value:${name}`;

/** Fields that `make` builds from the game's corrections. Until they come, an empty field holds the form back. */
function fetched(make) {
  const view = element("div", {}, field("What to correct", select({ required: true }, [["", "Loading…"]])));
  gameRequest("/corrections").then(
    (corrections) => fill(view, make(corrections)),
    ({ message }) => view.append(element("p", { role: "alert" }, message)),
  );
  return view;
}

/** A menu of `prompts`, if there are several, and the fields of the chosen one. */
function promptFields(board, title, prompts, chosen = prompts[0], values = {}) {
  const fields = element("div");
  const menu = select({ name: "form" }, prompts.map(({ form, label }) => [form, label]));
  const view = (parameter) => fieldView(board, { ...parameter, name: named(parameter.name) }, values[parameter.name]);
  menu.value = chosen.form;
  menu.oninput = () => fill(fields, prompts[menu.selectedIndex].parameters.map(view));
  menu.oninput();
  return [prompts.length > 1 ? field(title, menu) : Object.assign(menu, { hidden: true }), fields];
}

/** The list of declared facts, and the values of the one numbered `wanted`, or else of the latest. */
export const factFields = (board, wanted) =>
  fetched(({ facts, prompts }) => {
    if (!facts.length) return field("Declared fact", select({ required: true }, [["", "None stands"]]));
    const fields = element("div");
    const line = ({ number, turn, seat, text }) => [number, [number, turn, seat, text].filter(Boolean).join(" · ")];
    const menu = select({ name: "fact" }, facts.map(line));
    menu.value = (facts.find(({ number }) => number === wanted) ?? facts.at(-1)).number;
    menu.oninput = () => {
      const fact = facts[menu.selectedIndex];
      const forms = fact.prompts.map((index) => prompts[index]);
      fill(fields, promptFields(board, "It should be", forms, prompts[fact.prompt], fact.values));
    };
    menu.oninput();
    return [field("Declared fact", menu), fields];
  });

export const boardFields = (board) =>
  fetched(({ board: forms, prompts }) => promptFields(board, "What to correct", forms.map((index) => prompts[index])));

/** The words of the remedy. An order that could be taken for a part of the remedy goes in quotes. */
export function correctionOf(values) {
  const order = values.get("form").replace(/\{(\w+)\}/g, (_, name) => values.get(named(name)).trim());
  return ["correct", values.has("fact") && `${values.get("fact")} =`, / because | for \d+$/i.test(order) ? `"${order}"` : order];
}
