// A game's options, as tick boxes, selects and typed fields under their groups' headings.

import { counted, element, fill } from "../core/dom.js";

const isSwitch = ({ typed, values }) => !typed && values.join() === "off,on";
const nameOf = ({ id }) => `option ${id}`;

function control(option) {
  const { typed, values, choices, default: usual } = option;
  const name = nameOf(option);
  if (isSwitch(option)) return element("input", { type: "checkbox", name });
  if (typed && typed.kind !== "choice") {
    const range = typed.kind === "number" && { type: "number", min: typed.least ?? "", max: typed.most ?? "" };
    return element("input", { name, value: usual, placeholder: typed.label, ...range });
  }
  const offered = typed ? [...new Set([usual, ...typed.choices])] : values;
  const label = (value) => (typed ? value : choices[value]);
  return element(
    "select",
    { name },
    offered.map((value) => element("option", { value }, label(value))),
  );
}

function optionView(option) {
  const { title, cited, summary } = option;
  const heading = element("span", {}, title, " ", element("cite", {}, cited));
  const label = isSwitch(option)
    ? element("label", { className: "tick" }, control(option), heading)
    : element("label", { className: "field" }, heading, control(option));
  return element("div", { className: "option" }, label, element("small", {}, summary));
}

function groupView(title, options, open) {
  const tally = element("span", { className: "tally" });
  const count = (values) => {
    const number = Object.keys(takenOptions(options, values)).length;
    fill(tally, number ? `${number} of ${options.length} taken` : counted(options.length, "option"));
  };
  const onchange = ({ target }) => count(new FormData(target.form));
  count(new FormData());
  const summary = element("summary", {}, element("b", {}, title || "Options"), tally);
  return element("details", { className: "options", open, onchange }, summary, options.map(optionView));
}

export function optionViews(options) {
  const groups = [...new Set(options.map(({ group }) => group))];
  const within = (title) => options.filter(({ group }) => group === title);
  return groups.map((title) => groupView(title, within(title), groups.length === 1));
}

/** The value of each option that the form does not leave at its default, by id. */
export function takenOptions(options, values) {
  const pairs = options.map((option) => [option, values.get(nameOf(option))?.trim()]);
  const taken = pairs.filter(([option, value]) => value && value !== option.default);
  return Object.fromEntries(taken.map(([{ id }, value]) => [id, value]));
}

export function seatsWith(game, taken) {
  return game.options.find(({ id, seats }) => seats.length && id in taken)?.seats ?? game.seats;
}
