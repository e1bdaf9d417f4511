// A form for any order. The list of choices has only the legal ones, and a dispute is often about another.

import { element, fill } from "../core/dom.js";
import { field, form, select, submitButton } from "../play/widgets.js";
import { areaOptions, tickBox } from "./controls.js";

const TYPED = { label: "Other, typed out", verb: "", blanks: [{ label: "The order", kind: "text", word: "" }] };

/** Gives the form's `view`, and `expect(seat)`, which tells it whose order is due. `add` gets each finished line. */
export function anyOrderForm(board, positionForm, stacks, add) {
  const orders = [...positionForm.orders, TYPED];
  const seats = board.sides.map(({ seat }) => [seat, seat]);
  const verbs = orders.map(({ label }, index) => [index, label]);
  const [who, kind] = [select({ ariaLabel: "Who" }, seats), select({ ariaLabel: "Does what", onchange: draw }, verbs)];
  const blanks = element("div", { className: "picks" });
  let drawnFor;

  /** The areas or the pieces as a menu's options. Those in the position come first. */
  function options(sort) {
    const used = new Set(stacks.flatMap(({ area, pieces }) => [area, ...pieces.map(({ id }) => id)]));
    const all = sort === "area" ? areaOptions(board.areas) : Object.keys(positionForm.pieces).map((id) => [id, id]);
    return [["", ""], ...all.sort(([one], [other]) => used.has(other) - used.has(one))];
  }

  function blankView(blank, name, required = !blank.optional) {
    if (blank.kind === "tick") return tickBox(blank.label, { name, value: " " });
    if (blank.kind === "text") return field(blank.label, element("input", { name, required, maxLength: 900 }));
    const list = select({ name, required, ariaLabel: blank.label }, options(blank.kind));
    const view = field(blank.label, list);
    const another = () => view.after(blankView({ ...blank, label: "and" }, name, false));
    if (blank.many) list.addEventListener("change", another, { once: true });
    return view;
  }

  function draw() {
    fill(
      blanks,
      orders[kind.value].blanks.map((blank, index) => blankView(blank, `blank-${index}`)),
    );
  }

  function submit(values) {
    const { verb, blanks } = orders[kind.value];
    const parts = blanks.flatMap(({ word }, index) => {
      const given = values.getAll(`blank-${index}`).filter(Boolean);
      return given.length ? [word, ...given] : [];
    });
    add([who.value, verb, ...parts].filter((part) => part.trim()).join(" "));
    draw();
  }

  const heading = element("div", { className: "picks" }, field("Who", who), field("Does what", kind));
  return {
    view: form({}, submit, heading, blanks, submitButton("Add this order")),
    expect(seat) {
      const placed = JSON.stringify(stacks.map(({ pieces }) => pieces.map(({ id }) => id)));
      if (placed !== drawnFor) draw();
      drawnFor = placed;
      if (seat) who.value = seat;
    },
  };
}
