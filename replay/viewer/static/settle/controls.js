// Controls that keep their value in an object, and call `changed` at each change.

import { element } from "../core/dom.js";
import { field, select } from "../play/widgets.js";

export const tickBox = (label, properties) =>
  element("label", { className: "tick" }, element("input", { type: "checkbox", ...properties }), label);

/** The notation that `chosen` holds for each of some picks, without those that say nothing. */
export const notationOf = (picks, chosen) =>
  picks.map(({ label, options }) => chosen[label] ?? options[0][0]).filter(Boolean);

/** A list for a pick of the position form, or a tick box if its first option has no label. */
export function pickView({ label, options }, chosen, changed) {
  const choose = (notation) => changed((chosen[label] = notation));
  if (!options[0][1]) {
    const onchange = ({ target }) => choose(target.checked ? options[1][0] : "");
    return tickBox(label, { checked: Boolean(chosen[label]), onchange });
  }
  const list = select({ ariaLabel: label, onchange: () => choose(list.value) }, options);
  list.value = chosen[label] ?? options[0][0];
  return field(label, list);
}

export function textView(label, held, name, changed, properties) {
  const oninput = ({ target }) => changed((held[name] = target.value));
  return field(label, element("input", { value: held[name] ?? "", autocomplete: "off", oninput, ...properties }));
}

/** A board's areas as options, in the order of their names. */
export const areaOptions = (areas) =>
  areas.map(({ id, label }) => [id, label]).sort(([, one], [, other]) => one.localeCompare(other));
