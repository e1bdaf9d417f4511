// What the set-up's steps share: fields that write to the draft, file choosers, and previews from the server.

import { element, fill } from "../core/dom.js";
import { keyHeader, problemView } from "../home/adding.js";
import { button } from "../play/widgets.js";
import { request } from "../core/api.js";

const TYPING_MS = 200;

export const LONGEST_NAME = 60;
export const PICTURES = "image/png,image/jpeg,image/webp";

export const messageView = () => element("div", { className: "message", role: "alert" });
export const row = (...children) => element("div", { className: "row" }, children);
export const hint = (...words) => element("p", { className: "hint" }, words);

export const step = (title, ...children) =>
  element("section", { ariaLabel: title }, element("h2", {}, title), element("div", { className: "sheet" }, children));

/** Make `control` show `object[key]` and write to it. The page saves the draft after every input. */
export function bound(control, object, key, changed = () => {}) {
  const property = control.type === "checkbox" ? "checked" : "value";
  control[property] = object[key] ?? "";
  control.oninput = () => {
    object[key] = control[property];
    changed();
  };
  return control;
}

export const input = (object, key, properties, changed) =>
  bound(element("input", { maxLength: LONGEST_NAME, ...properties }), object, key, changed);

export const removeButton = (what, onclick) =>
  Object.assign(button("×", onclick, "remove"), { ariaLabel: `Remove ${what}`, title: "Remove" });

/** A button that gives `take` the files that are chosen with it. */
export function fileButton(label, { accept, multiple = false }, take) {
  const onchange = () => {
    const files = [...chooser.files];
    // So that the same file, once mended, can be chosen again.
    chooser.value = "";
    if (files.length) take(files);
  };
  const chooser = element("input", { type: "file", accept, multiple, hidden: true, onchange });
  return [button(label, () => chooser.click()), chooser];
}

export const stemOf = (name) => name.replace(/\.[^.]*$/, "");

/** An error's message without the API's names for its fields, since it is shown beside them. */
export const plainly = ({ message, problem }) =>
  Object.keys(problem?.errors ?? {}).reduce((words, field) => words.replace(`'${field}': `, ""), message);

export const ask = (path, body) =>
  request(`/tables/${path}`, { body, headers: keyHeader() }).catch((error) => {
    throw Object.assign(error, { message: plainly(error) });
  });

/**
 * A function to call at each change. Once the changes pause, `show` gets what `fetch` resolves with, or null after
 * `message` has been told what is wrong. An answer that a later change has overtaken is ignored.
 */
export function previewing(message, fetch, show) {
  let latest;
  return () => {
    clearTimeout(latest);
    const mine = (latest = setTimeout(async () => {
      const [answer, problem] = await fetch().then(
        (answer) => [answer],
        (error) => [null, problemView(error)],
      );
      if (mine !== latest) return;
      fill(message, problem);
      show(answer);
    }, TYPING_MS));
  };
}
