// The step for counters: the form, a CSV file or pictures, and the list that they add to.

import { ask, fileButton, hint, input, messageView, PICTURES, previewing, removeButton, step } from "../controls.js";
import { counted, element, fill } from "../../core/dom.js";
import { drawn, faceViews, fromCsv, fromPictures, picturesOf } from "./counter.js";
import { button, field, folded } from "../../play/widgets.js";
import { counterForm } from "./form.js";
import { problemView } from "../../home/adding.js";

/** How many more counters the list shows at a time. */
const PAGE = 60;

export function countersStep(draft) {
  const { design } = draft;
  const [formPlace, columns, tally] = [element("div"), hint(), element("b", { role: "status" })];
  const [list, fileMessage, message] = [element("ul", { className: "counters" }), messageView(), messageView()];
  let [editor, shown, faces] = [null, PAGE, new Map()];

  const listed = () => design.counters.toReversed().slice(0, shown);
  const drawMissing = previewing(
    message,
    async () => {
      const [missing, known] = [listed().filter((counter) => !faces.has(counter)), faces];
      if (missing.length) (await drawn(draft, missing)).forEach((one, at) => known.set(missing[at], one.faces));
    },
    () => listed().forEach((counter, at) => fill(list.querySelectorAll(".faces")[at], facesOf(counter))),
  );
  const facesOf = (counter) => faceViews(faces.get(counter) ?? []);

  function remove(unwanted) {
    const changing = design.counters[design.counter?.replaces];
    design.counters = design.counters.filter((counter) => !unwanted.includes(counter));
    const used = new Set([...design.counters, design.counter ?? {}].flatMap(picturesOf));
    for (const name of unwanted.flatMap(picturesOf)) if (!used.has(name)) draft.drop(name);
    if (changing) {
      const index = design.counters.indexOf(changing);
      design.counter.replaces = index < 0 ? undefined : index;
      editor.show();
    }
    showList();
    csvButton[0].focus({ preventScroll: true });
  }

  function counterView(counter) {
    const { name, count, side, at } = counter;
    const about = [count > 1 && `× ${count}`, design.sides[side], at].filter(Boolean).join(" · ");
    const change = () => editor.edit({ ...counter, replaces: design.counters.indexOf(counter) });
    const opener = element(
      "button",
      { type: "button", ariaLabel: `Change ${name}`, onclick: change },
      element("span", { className: "faces" }, facesOf(counter)),
      element("span", {}, element("b", {}, name), element("small", {}, about)),
    );
    const remover = removeButton(name, () => remove([counter]));
    return element("li", {}, opener, remover);
  }

  function showList() {
    const total = design.counters.reduce((sum, { count }) => sum + Number(count || 1), 0);
    draft.save();
    fill(tally, counted(total, "counter"));
    fill(list, listed().map(counterView));
    more.hidden = design.counters.length <= shown;
    clear.hidden = design.counters.length < 2;
    drawMissing();
  }

  /** A button that adds the counters which `read` finds in the chosen files: all of them, or none and a message. */
  function reader(label, accept, read) {
    return fileButton(label, { accept, multiple: true }, async (files) => {
      fill(fileMessage, "Reading…");
      try {
        for (const one of await read(draft, files)) {
          design.counters.push(one.counter);
          faces.set(one.counter, one.faces);
        }
        fill(fileMessage);
        showList();
      } catch (error) {
        fill(fileMessage, problemView(error));
      }
    });
  }

  function sidesChanged() {
    faces = new Map();
    editor?.show();
    showList();
  }

  function showForm(art) {
    editor = counterForm(draft, art, showList);
    fill(formPlace, editor.view);
    const example = `data:text/csv,${encodeURIComponent(`${art.columns.join(",")}\r\n`)}`;
    fill(
      columns,
      `A CSV file has the columns ${art.columns.join(", ")}; only the name is needed. `,
      element("a", { href: example, download: "counters.csv" }, "Download an empty one."),
      " Each picture becomes a counter, and tank-back.png is the back of tank.png.",
    );
  }

  const csvButton = reader("Add from a CSV file…", `.csv,.tsv,.txt,${PICTURES}`, fromCsv);
  const picturesButton = reader("Add from pictures…", PICTURES, fromPictures);
  const more = button("Show more", () => {
    shown += PAGE;
    showList();
  });
  const clear = button("Remove them all", () => confirm("Remove every counter?") && remove(design.counters));
  const bar = (...children) => element("div", { className: "finish" }, children);
  const width = input(design, "counterSize", { type: "number", min: 8, max: 2000, placeholder: "To suit the map" });
  const view = step(
    "Counters",
    formPlace,
    element("div", { className: "list ruled" }, bar(csvButton, picturesButton), columns, fileMessage),
    element("div", { className: "list ruled" }, bar(tally, clear), list, more, message),
    folded("Their size on the map", field("Width of a counter, in the map’s pixels", width)),
  );
  ask("symbols").then(showForm, (error) => fill(formPlace, fill(messageView(), problemView(error))));
  showList();
  return { view, sidesChanged, checkAdded: () => editor?.checkAdded() };
}
