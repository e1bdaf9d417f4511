// Building elements. A string always becomes a text node, so users' text is never read as markup.

export const byId = (id) => document.getElementById(id);

/** A new element. `children` may be nested, and those that are null, undefined or false are left out. */
export function element(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => (child ?? false) !== false));
  return parent;
}

/** Whether the page has the layout of a phone: see game.css. */
export const onPhone = () => matchMedia("(width < 700px)").matches;

/** `pattern` with each `{hole}` filled from `values`. */
export const filled = (pattern, values) => pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `compute`, run again only when one of its arguments is not the same object as last time. */
export function remembering(compute) {
  let given, result;
  return (...values) => {
    if (!given || values.some((value, index) => value !== given[index])) {
      [given, result] = [values, compute(...values)];
    }
    return result;
  };
}

export const counted = (count, noun) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
