// The form for one counter, with a preview of its faces.

import { bound, fileButton, input, messageView, PICTURES, previewing, removeButton } from "../controls.js";
import { button, field, form, select, submitButton } from "../../play/widgets.js";
import { drawn, faceViews } from "./counter.js";
import { element, fill } from "../../core/dom.js";
import { problemView } from "../../home/adding.js";

const blank = () => ({ name: "", side: "0", symbol: "", size: "", count: 1 });

/** The names of the places in which a counter can start, other than a grid's. */
function startingPlaces({ boxes, cups, decks, maps }) {
  const points = maps.filter(({ places }) => places === "points").flatMap(({ points }) => points);
  return [...boxes, ...cups, ...decks, ...points].map(({ name }) => name).filter(Boolean);
}

/**
 * The form, which works on `design.counter`. That has `replaces`, an index, while a listed counter is being changed.
 * `art` is what the server can draw, and `added` is called when the list has changed.
 */
export function counterForm(draft, art, added) {
  const { design } = draft;
  const [faces, message] = [element("div", { className: "faces large" }), messageView()];
  const view = form({ className: "counter-form", ariaLabel: "Counter" }, submit);
  const typed = () => ({ ...design.counter, replaces: undefined });
  const preview = previewing(
    message,
    () => drawn(draft, [{ ...typed(), name: design.counter.name.trim() || "Name" }]),
    (answer) => fill(faces, answer && faceViews(answer[0].faces)),
  );

  async function submit() {
    const counter = design.counter;
    if (view.ariaBusy === "true") return;
    if (!counter.name.trim()) return fill(message, "Give the counter a name.");
    view.ariaBusy = "true";
    try {
      const checked = typed();
      await drawn(draft, [checked]);
      design.counters[counter.replaces ?? design.counters.length] = checked;
      // The next counter is likely to be much the same.
      edit({ ...checked, name: "", count: 1, front_picture: "", back_picture: "" });
      added();
    } catch (error) {
      fill(message, problemView(error));
    }
    view.ariaBusy = "false";
  }

  function pictureField(key, label) {
    const { counter } = design;
    const take = (name) => {
      counter[key] = name;
      show();
    };
    if (!counter[key]) return fileButton(`${label}…`, { accept: PICTURES }, ([file]) => draft.keep(file).then(take));
    const remover = removeButton(label.toLowerCase(), () => take(""));
    return element("span", { className: "chosen" }, `${label}: ${counter[key]}`, remover);
  }

  function show() {
    const counter = (design.counter ??= blank());
    const text = (label, key, properties) => field(label, input(counter, key, properties, preview));
    const choice = (label, key, options) => field(label, bound(select({}, options), counter, key, preview));
    const oneOf = (names) => [["", "None"], ...names.map((name) => [name, name])];
    const sides = design.sides.map((name, index) => [index, name.trim() || `${["First", "Second"][index]} side`]);
    const places = element("datalist", { id: "starting-places" });
    const option = (value) => element("option", { value });
    const onfocus = () => fill(places, startingPlaces(design).map(option));
    const start = text("Starts in", "at", { placeholder: "The tray, or 0304", onfocus });
    start.querySelector("input").setAttribute("list", places.id);
    const colour = text("Colour", "colour", { placeholder: "Its side’s, or olive" });
    const changing = counter.replaces !== undefined;
    fill(
      view,
      faces,
      element(
        "div",
        { className: "fields" },
        text("Name of the counter", "name"),
        choice("Side", "side", [...sides, ["", "Neither"]]),
        colour,
        choice("Symbol", "symbol", oneOf(art.symbols)),
        choice("Size", "size", oneOf(art.sizes)),
        text("Text on the front", "front", { placeholder: "Such as 4-3-5" }),
        text("Text on the back", "back", { placeholder: "It has no back" }),
        start,
        text("How many", "count", { type: "number", min: 1 }),
        places,
      ),
      element(
        "div",
        { className: "finish" },
        submitButton(changing ? "Keep the changes" : "Add the counter"),
        changing && button("Leave it as it was", () => edit(blank())),
        pictureField("front_picture", "Picture of the front"),
        pictureField("back_picture", "Picture of the back"),
      ),
      message,
    );
    draft.save();
    preview();
  }

  function edit(counter) {
    design.counter = counter;
    show();
    view.querySelector("input").focus();
  }

  /** Whether no counter has been typed and then left out of the list. If one has, the form says so. */
  function checkAdded() {
    if (!design.counter.name.trim()) return true;
    const words = `Press “${view.querySelector(".primary").textContent}” first, or clear the counter’s name.`;
    fill(message, words).scrollIntoView({ block: "center" });
    return false;
  }

  show();
  return { view, show, edit, checkAdded };
}
